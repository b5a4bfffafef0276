"""What a tree search and self-play need of the environments."""

import pickle
from copy import deepcopy

import numpy as np
import pytest

import needs
from nardy import BACKGAMMON, LONG, InvalidArgumentError, Player, Position, batch

rl = needs.module("nardy.rl")

RACE = "6:2 5 off:12 vs 4:3 off:12"


def course(env, observation, steps=40):
    """What is seen when the first allowed action is always taken."""
    seen = []
    for _ in range(steps):
        action = observation["action_mask"].argmax(axis=-1)
        if isinstance(env, rl.AECEnv):
            env.step(action)
            observation = env.observe(env.agent_selection)
        else:
            observation = env.step(action)[0]
        seen.append(observation["observation"].tobytes())
    return seen, observation


def in_mid_turn(kind):
    env = {
        "single": lambda: rl.Env(opponent="random"),
        "aec": lambda: rl.AECEnv(BACKGAMMON),
        "vector": lambda: rl.VectorEnv(3, BACKGAMMON, opponent="level:2", max_episode_steps=25),
        "both sides": lambda: rl.VectorEnv(3, opponent=None),
    }[kind]()
    first = env.reset(seed=1, options={"dice": (2, 2)})
    return env, course(env, first[0] if first else env.observe("player_0"), 1)[1]


KINDS = pytest.mark.parametrize("kind", ["single", "aec", "vector", "both sides"])


@KINDS
def test_a_clone_has_the_roll_in_hand_and_other_dice_to_come(kind):
    env, observation = in_mid_turn(kind)
    copy = deepcopy(env)
    clones = [course(env.clone(seed=seed), observation)[0] for seed in (5, 5, 9, None, None)]
    real = course(env, observation)[0]
    assert real == course(copy, observation)[0]
    assert clones[0] == clones[1]
    assert len({tuple(each) for each in [real, *clones]}) == 5
    assert {each[0] for each in clones} == {real[0]}


@KINDS
def test_an_environment_pickles_in_the_middle_of_a_turn(kind):
    env, observation = in_mid_turn(kind)
    for _ in range(3):
        loaded = pickle.loads(pickle.dumps(env))
        expected, after = course(env, observation, 21)
        assert course(loaded, observation, 21)[0] == expected
        observation = after


def test_a_stored_environment_goes_on():
    env = pickle.loads((needs.STORED / "environment-1.pickle").read_bytes())
    fresh, observation = in_mid_turn("both sides")
    assert course(env, observation)[0] == course(fresh, observation)[0]


def test_a_vector_without_an_opponent_goes_as_two_agents_do():
    starts, dice = [Position.parse(RACE), Position.parse(RACE).swapped()], [(2, 1), (1, 1)]
    envs = rl.VectorEnv(2, opponent=None)
    boards = np.stack([each.to_array() for each in starts])
    observations, info = envs.reset(seed=4, options={"position": boards, "dice": dice})
    singles, rewards = [rl.AECEnv(), rl.AECEnv()], []
    for _ in range(60):
        actions = observations["action_mask"].argmax(axis=1)
        after, points, over, _, next_info = envs.step(actions)
        for i, single in enumerate(singles):
            if not hasattr(single, "agents") or single.terminations["player_0"]:
                is_first = not hasattr(single, "agents")
                single.reset(4 + i if is_first else None, {"position": starts[i], "dice": dice[i]})
                if not is_first:
                    continue
            agent = single.agent_selection
            assert agent == f"player_{info['player'][i]}"
            assert np.array_equal(
                single.observe(agent)["observation"], observations["observation"][i]
            )
            single.step(actions[i])
            assert (points[i], over[i]) == (single.rewards[agent], single.terminations[agent])
            rewards += [(agent, points[i])] * int(over[i])
        observations, info = after, next_info
    assert set(rewards) == {("player_0", 1), ("player_1", 1)}


def test_a_chooser_can_be_the_opponent():
    chooser = Player(chooser=lambda boards, dice: batch.best_moves(boards, dice, LONG))
    envs = [rl.VectorEnv(4, opponent=each) for each in (chooser, "network")]
    first, second = (course(env, env.reset(seed=2)[0])[0] for env in envs)
    assert first == second


def test_starts_are_checked():
    envs, over = rl.VectorEnv(2, opponent=None), Position.parse("6 off:14 vs off:15")
    with pytest.raises(InvalidArgumentError, match="one position or 2"):
        envs.reset(options={"position": [Position.start()] * 3})
    with pytest.raises(InvalidArgumentError, match="row 0: a game cannot begin"):
        envs.reset(options={"position": np.stack([over.to_array()] * 2)})
