import pickle
from collections import Counter
from copy import deepcopy

import numpy as np
import pytest

import nardy
import needs
from nardy import BACKGAMMON, LONG, InvalidArgumentError, Player, Position, Rules, batch

rl = needs.module("nardy.rl")
gymnasium = needs.module("gymnasium")
env_checker = needs.module("gymnasium.utils.env_checker")
pettingzoo_tests = needs.module("pettingzoo.test")

pytestmark = pytest.mark.filterwarnings("error")

GAMES = pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
OPTIONS = Rules(checkers=7, block="never", block_in_passing=True, second_from_head="blocked")
VARIANTS = pytest.mark.parametrize(
    "rules", [LONG, BACKGAMMON, OPTIONS, Rules("backgammon", checkers=3)], ids=str
)


def action(source, die):
    return 6 * (source - 1) + die


def random_actions(random, observation):
    mask = observation["action_mask"]
    return (random.random(mask.shape) * mask).argmax(-1)


def board_of(observation):
    return observation["observation"][:52].reshape(2, 26)


def dice_of(observation):
    return np.repeat(np.arange(1, 7), observation["observation"][52:58]).tolist()


def fewest_pips(boards):
    """An evaluator whose choices depend on hits alone."""
    lead = (boards[:, 1].astype(int) - boards[:, 0]) @ np.arange(26)
    return np.pad(0.5 + lead[:, None] / 1000, ((0, 0), (0, 4)))


@VARIANTS
def test_pettingzoo_accepts_the_aec_environment(rules):
    pettingzoo_tests.api_test(rl.AECEnv(rules), num_cycles=600)
    pettingzoo_tests.seed_test(lambda: rl.AECEnv(rules))
    pettingzoo_tests.render_test(lambda render_mode: rl.AECEnv(rules, render_mode=render_mode))


@VARIANTS
@pytest.mark.parametrize(
    "opponent",
    ["random", "greedy", Player(depth=1), Player(evaluator=fewest_pips)],
    ids=["random", "greedy", "network", "evaluator"],
)
def test_gymnasium_accepts_the_environment(rules, opponent):
    env = gymnasium.make("nardy/Long-v0", rules=rules, opponent=opponent)
    env_checker.check_env(env.unwrapped)


@pytest.mark.parametrize("name", ["nardy/Long-v0", "nardy/Backgammon-v0"])
@pytest.mark.parametrize("opponent", ["random", "network"])
def test_the_vector_form_is_gymnasiums_vector_of_single_environments(name, opponent):
    native = gymnasium.make_vec(name, 3, opponent=opponent)
    plain = gymnasium.make_vec(name, 3, "sync", opponent=opponent)
    assert isinstance(native, rl.VectorEnv)
    assert (native.observation_space, native.action_space, native.metadata["autoreset_mode"]) == (
        (plain.observation_space, plain.action_space, plain.metadata["autoreset_mode"])
    )
    random, ends = np.random.default_rng(0), 0
    ours, theirs = native.reset(seed=5), plain.reset(seed=5)
    for step in range(500):
        assert env_checker.data_equivalence(ours, theirs, exact=True)
        assert ours[0] in native.observation_space
        actions = random_actions(random, ours[0])
        if step == 20:
            actions[1] = ours[0]["action_mask"][1].argmin()
        if step == 40:
            ours, theirs = (
                envs.reset(seed=[1, None, 3], options={"reset_mask": np.array([True, True, False])})
                for envs in (native, plain)
            )
            ours, theirs = ours[:1], theirs[:1]
        else:
            ours, theirs = native.step(actions), plain.step(actions)
            ends += ours[2].sum()
    assert ends > 6


@GAMES
def test_an_aec_game_is_a_legal_game_with_its_points_as_rewards(rules):
    env, random, results = rl.AECEnv(rules), np.random.default_rng(1), set()
    for seed in range(12):
        env.reset(seed=seed)
        position = Position.start(rules)
        while position.outcome is None:
            mover = env.agent_selection
            observation = env.observe(mover)
            assert np.array_equal(board_of(observation), position.to_array())
            moves = position.legal_moves(dice_of(observation)[:2])
            while env.agent_selection == mover:
                assert not any(env.rewards.values())
                env.step(random_actions(random, env.observe(mover)))
            after = Position.from_array(board_of(env.observe(env.agent_selection)), rules)
            assert after in map(position.play, moves)
            position = after
        final = {}
        for agent in env.agent_iter():
            _, final[agent], terminated, truncated, info = env.last()
            assert (terminated, truncated, info) == (True, False, {"illegal_action": False})
            env.step(None)
        assert (final.pop(mover), *final.values()) == (-position.outcome, position.outcome)
        results.add(position.outcome)
    assert len(results) > 1


def test_an_observation_follows_the_turn():
    env = rl.AECEnv()
    env.reset(options={"position": Position.start(), "dice": (3, 3)})
    assert env.observe("player_0")["observation"][52:].tolist() == [0, 0, 4, 0, 0, 0, 2]
    env.step(action(24, 3))
    mover, waiting = env.observe("player_0"), env.observe("player_1")
    assert np.array_equal(board_of(mover), Position.parse("24:14 21 vs 24:15").to_array())
    assert mover["observation"][52:].tolist() == [0, 0, 3, 0, 0, 0, 1]
    assert np.flatnonzero(mover["action_mask"]).tolist() == [action(21, 3), action(24, 3)]
    assert np.array_equal(board_of(waiting), board_of(mover)[::-1])
    assert not waiting["observation"][52:].any()
    assert not waiting["action_mask"].any()


@pytest.mark.parametrize(
    "opponent", [Player(), Player(depth=1), Player(evaluator=fewest_pips), Player(policy="greedy")]
)
def test_the_opponent_plays_its_best_move_of_the_dice_that_the_seed_gives(opponent):
    single, both = rl.Env(BACKGAMMON, opponent=opponent), rl.AECEnv(BACKGAMMON)
    options, random = {"position": Position.start(BACKGAMMON)}, np.random.default_rng(0)
    for seed in range(6):
        observation, _ = single.reset(seed=seed, options=options)
        both.reset(seed=seed, options=options)
        while both.agent_selection == "player_0":
            chosen = random_actions(random, observation)
            observation, *_ = single.step(chosen)
            both.step(chosen)
        seen = both.observe("player_1")
        position = Position.from_array(board_of(seen), BACKGAMMON)
        best, *_ = nardy.analyse(position, dice_of(seen)[:2], **vars(opponent))
        assert np.array_equal(board_of(observation), position.play(best.move).to_array())


def test_random_games_end_as_a_rollouts_do():
    """With one checker a side, a random action is a random move."""
    rules = Rules(checkers=1)
    envs, random = rl.VectorEnv(20_000, rules), np.random.default_rng(0)
    observation, _ = envs.reset(seed=0, options={"position": Position.start(rules)})
    points = np.zeros(envs.num_envs)
    while not points.all():
        observation, rewards, *_ = envs.step(random_actions(random, observation))
        points = np.where(points == 0, rewards, points)
    rolled = nardy.rollout(Position.start(rules), trials=200_000, policy="random", threads=1)
    assert points.mean() == pytest.approx(rolled.equity, abs=0.06)


@pytest.mark.parametrize(
    ("rules", "opening", "throws"),
    [(LONG, None, 36), (LONG, "both_dice", 30), (BACKGAMMON, None, 30), (BACKGAMMON, "reroll", 36)],
)
def test_the_opening_is_fair(rules, opening, throws):
    envs = rl.VectorEnv(30_000, rules, opening=opening)
    observations = envs.reset(seed=0)[0]["observation"]
    starts = (observations[:, :52] == Position.start(rules).to_array().ravel()).all(1)
    assert starts.mean() == pytest.approx(0.5, abs=0.015)
    rolls = Counter(map(bytes, observations[starts, 52:58]))
    assert len(rolls) == (21 if throws == 36 else 15)
    for roll, count in rolls.items():
        assert count / starts.sum() == pytest.approx((1 if 4 in roll else 2) / throws, abs=0.008)


def test_the_vector_form_shows_an_evaluator_all_games_together():
    sizes = []

    def evaluator(boards):
        sizes.append(len(boards))
        return fewest_pips(boards)

    rl.VectorEnv(1000, BACKGAMMON, opponent=Player(evaluator=evaluator)).reset(seed=0)
    assert len(sizes) == 1
    assert sizes[0] > 5000


def test_threads_do_not_change_the_games():
    first, second = (rl.VectorEnv(600, opponent="network", threads=n) for n in (1, 3))
    random, (observation, _) = np.random.default_rng(0), first.reset(seed=3)
    second.reset(seed=3)
    for _ in range(10):
        actions = random_actions(random, observation)
        result = first.step(actions)
        assert env_checker.data_equivalence(result, second.step(actions), exact=True)
        observation = result[0]


def test_dice_differ_between_unseeded_environments_and_between_games():
    first, second = rl.VectorEnv(50), rl.VectorEnv(50)
    starts = [envs.reset()[0]["observation"].tobytes() for envs in (first, second, first)]
    assert len(set(starts)) == 3


def test_autoreset_keeps_the_position_and_a_last_observation_can_be_encoded():
    position = Position.parse("backgammon checkers=2 1 vs 23:2")
    envs = rl.VectorEnv(1, position.rules)
    first, _ = envs.reset(options={"position": position, "dice": (2, 2)})
    last, rewards, terminated, *_ = envs.step([action(1, 2)])
    assert (rewards.tolist(), terminated.tolist()) == ([3], [True])
    assert np.flatnonzero(last["action_mask"]).tolist() == [0]
    assert batch.encode(last["observation"][:, :52].reshape(1, 2, 26), position.rules)[0, 97] == 1
    assert env_checker.data_equivalence(envs.step([77])[0], first)


@pytest.mark.parametrize(("rules", "cost"), [(LONG, 2), (BACKGAMMON, 3)], ids=str)
@pytest.mark.parametrize("illegal", [0, action(3, 1), action(24, 2)])
def test_an_action_outside_the_mask_forfeits_the_most_points(rules, cost, illegal):
    options = {"position": Position.start(rules), "dice": (6, 5)}
    env = rl.Env(rules)
    env.reset(options=options)
    assert not env.action_masks()[illegal]
    assert env.step(illegal)[1:] == (-cost, True, False, {"illegal_action": True})
    with pytest.raises(gymnasium.error.ResetNeeded, match="over"):
        env.step(0)

    both = rl.AECEnv(rules)
    both.reset(options=options)
    both.step(illegal)
    assert both.rewards == {"player_0": -cost, "player_1": cost}
    assert [info["illegal_action"] for info in both.infos.values()] == [True, False]
    both.step(None)
    both.step(None)
    with pytest.raises(gymnasium.error.ResetNeeded, match="over"):
        both.step(None)


def test_an_exception_of_the_opponent_arrives_and_a_reset_recovers():
    failures = [KeyError("once")]

    def evaluator(boards):
        if failures:
            raise failures.pop()
        return fewest_pips(boards)

    envs = rl.VectorEnv(20, BACKGAMMON, opponent=Player(evaluator=evaluator))
    with pytest.raises(KeyError, match="once"):
        envs.reset(seed=0)
    with pytest.raises(gymnasium.error.ResetNeeded, match="exception"):
        envs.step([0] * 20)
    assert envs.reset(seed=0)[0] in envs.observation_space


def test_a_copy_goes_on_alone_and_a_new_environment_pickles():
    env = pickle.loads(pickle.dumps(rl.Env(BACKGAMMON, opponent="network")))
    observation, _ = env.reset(seed=1)
    copy, random = deepcopy(env), np.random.default_rng(0)
    steps = []
    for _ in range(10):
        chosen = random_actions(random, observation)
        observation, *_ = env.step(chosen)
        steps.append((chosen, observation))
    for chosen, observation in steps:
        assert env_checker.data_equivalence(copy.step(chosen)[0], observation)


def test_rendering_shows_the_board_and_the_dice(capsys):
    options = {"position": Position.start(), "dice": (2, 5)}
    text = f"{Position.start().diagram()}\nX has 5 2 to play"
    rl.Env(render_mode="human").reset(options=options)
    assert capsys.readouterr().out == f"{text}\n"
    envs = rl.VectorEnv(2, render_mode="ansi")
    envs.reset(options=options)
    assert envs.render() == (text, text)


def started(env):
    env.reset(seed=0)
    return env


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rl.Env(15), "rules must be a Rules"),
        (lambda: rl.Env(opponent="best"), "is no player"),
        (lambda: rl.Env(opponent=len), "opponent must be a Player"),
        (lambda: rl.AECEnv(opening="toss"), "opening must be"),
        (lambda: rl.AECEnv(render_mode="video"), "render_mode must be"),
        (lambda: rl.VectorEnv(0), "num_envs must be"),
        (lambda: rl.Env(Rules("backgammon", checkers=7)).reset(), "set up a position"),
        (lambda: rl.Env().reset(options={"position": Position.start(BACKGAMMON)}), "is under"),
        (lambda: rl.Env().reset(options={"position": Position.parse("1 vs off:15")}), "is over"),
        (lambda: rl.Env().reset(options={"dice": (7, 1)}), "dice must be"),
        (lambda: rl.AECEnv().reset(seed=-1), "seed must be"),
        (lambda: rl.VectorEnv(3).reset(seed=[1, 2]), "one seed or 3"),
        (lambda: rl.VectorEnv(2).reset(options={"reset_mask": [1, 0]}), "reset_mask must be"),
        (lambda: started(rl.Env()).step(151), "from 0 to 150, not 151"),
        (lambda: started(rl.AECEnv()).step(None), "from 0 to 150, not None"),
        (lambda: started(rl.AECEnv()).observe("white"), "agent must be"),
        (lambda: started(rl.VectorEnv(2)).step([0, 256]), "row 1: .* not 256"),
        (lambda: started(rl.VectorEnv(2)).step([0.0, 1.0]), "must be integers of shape"),
        (lambda: started(rl.VectorEnv(2)).step([0]), r"shape \(2,\)"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InvalidArgumentError, match=message):
        call()


@pytest.mark.parametrize("env", [rl.Env(), rl.AECEnv(), rl.VectorEnv(1)])
def test_a_step_needs_a_reset_first(env):
    with pytest.raises(gymnasium.error.ResetNeeded, match="reset"):
        env.step([0])


def test_only_nardy_rl_needs_the_extra(python):
    code = """
import sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
import nardy.batch
try:
    import nardy.rl
except ModuleNotFoundError as error:
    print(error)
"""
    assert "nardy[rl]" in python(code)


def test_a_masked_reset_leaves_how_the_other_games_begin():
    envs, race = rl.VectorEnv(2), Position.parse("6:3 vs 6:3")
    envs.reset(seed=1, options={"dice": (6, 5)})
    envs.reset(options={"reset_mask": np.array([True, False]), "position": race})
    assert envs.step([0, 0])[2].all()  # Passing is not allowed, so both games end.
    boards = envs.step([0, 0])[0]["observation"][:, :52].reshape(2, 2, 26)
    assert [Position.from_array(board, LONG) for board in boards] == [race, Position.start()]


def test_stable_baselines_makes_and_trains_by_name():
    util, contrib = needs.module("stable_baselines3.common.env_util"), needs.module("sb3_contrib")
    envs = util.make_vec_env("nardy/Long-v0", 2)
    envs.reset()
    assert envs.render().shape == (680, 440, 3)
    model = contrib.MaskablePPO("MultiInputPolicy", "nardy/Long-v0", n_steps=16, batch_size=16)
    assert model.learn(32).num_timesteps == 32


def test_a_frame_shows_the_game():
    env = gymnasium.make("nardy/Backgammon-v0", render_mode="rgb_array", opponent="level:2")
    observation, _ = env.reset(seed=1)
    before = env.render()
    env.step(observation["action_mask"].argmax())
    assert before.dtype == np.uint8
    assert 0 < (before != env.render()).any(axis=2).mean() < 0.05


def test_a_vector_truncates_as_single_games_do():
    ours, theirs = (
        gymnasium.make_vec("nardy/Long-v0", 3, vectorization_mode=mode, max_episode_steps=7)
        for mode in ("vector_entry_point", "sync")
    )
    observation, _ = ours.reset(seed=5)
    theirs.reset(seed=5)
    cut_off = 0
    for step in range(40):
        # One game forfeits now and then, so that endings and truncations interleave.
        actions = observation["action_mask"].argmax(axis=1) + np.array([0, 0, step % 5 == 4])
        (observation, *flags, _), (expected, *others, _) = ours.step(actions), theirs.step(actions)
        assert np.array_equal(observation["observation"], expected["observation"])
        assert np.array_equal(flags, others)
        cut_off += flags[2].sum()
    assert cut_off >= 10


def test_a_spec_survives_json():
    spec = gymnasium.spec("nardy/Backgammon-v0")
    again = gymnasium.envs.registration.EnvSpec.from_json(spec.to_json())
    assert again == spec
    assert gymnasium.make(again).reset(seed=1)[0]["observation"][6] == 5
