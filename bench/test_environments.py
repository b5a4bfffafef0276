"""Random games in the vector environment, beside pgx's backgammon.

Both sides draw each action from the mask, build every observation, and begin a new game when one
ends. Processor time counts all of JAX's threads, so the figures are those of one core.
"""

import numpy as np
import pytest

import needs
from samples import GAMES

ENVS = 512
STEPS = 25


def warmed(job):
    """Games are counted as they end, so their ends must first spread out over the steps."""
    games = 0
    while games < 1.5 * ENVS:
        games += job()
    return job


def random_actions(random, masks):
    allowed = np.flatnonzero(masks.view(bool))
    firsts = np.searchsorted(allowed, np.arange(len(masks) + 1) * masks.shape[1])
    places = firsts[:-1] + (random.random(len(masks)) * np.diff(firsts)).astype(int)
    return allowed[places] % masks.shape[1]


def our_games(rules):
    envs = needs.module("nardy.rl").VectorEnv(ENVS, rules, opponent="random", threads=1)
    random, (observation, _) = np.random.default_rng(0), envs.reset(seed=0)

    def job():
        nonlocal observation
        games = 0
        for _ in range(STEPS):
            actions = random_actions(random, observation["action_mask"])
            observation, _, terminated, _, info = envs.step(actions)
            assert not info["illegal_action"].any()
            games += np.count_nonzero(terminated)
        return games

    return warmed(job)


@pytest.fixture(scope="module")
def pgx_games():
    jax, pgx = needs.module("jax"), needs.module("pgx")
    env = pgx.make("backgammon")
    step = jax.vmap(needs.module("pgx.experimental").auto_reset(env.step, env.init))

    def advance(state, key):
        action_key, step_key = jax.random.split(key)
        # One number a game. Gumbel noise for each action, as in pgx's own examples, is far slower.
        running = state.legal_action_mask.cumsum(axis=1)
        places = jax.random.randint(action_key, (ENVS,), 0, running[:, -1])
        actions = (running > places[:, None]).argmax(axis=1)
        state = step(state, actions, jax.random.split(step_key, ENVS))
        return state, (state.terminated.sum(), state.observation.sum())

    @jax.jit
    def play(state, key):
        keys = jax.random.split(key, STEPS + 1)
        state, (ends, observed) = jax.lax.scan(advance, state, keys[1:])
        return state, keys[0], ends.sum(), observed

    state = jax.vmap(env.init)(jax.random.split(jax.random.key(0), ENVS))
    key = jax.random.key(1)

    def job():
        nonlocal state, key
        state, key, games, _ = play(state, key)
        return int(games)

    return warmed(job)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_random_games(scoreboard, pgx_games, rules):
    scoreboard.race(
        f"vector environment, {rules}",
        ours=our_games(rules),
        peer=pgx_games,
        peer_name="pgx backgammon",
        unit="games",
        rounds=3,
        target=50,
    )
