"""A policy learns in the Gymnasium vector environment, and then plays in the PettingZoo one.

python reinforce.py --game backgammon

The policy is a table of preferences, fitted by REINFORCE. It tells four cases of each action apart:
whether the step empties its point, and whether it lands on a checker of its own.
"""

import argparse
from typing import Any

import numpy as np
from numpy.typing import NDArray

import nardy
import nardy.rl

Observation = dict[str, NDArray[Any]]
Table = NDArray[np.float32]

ENVS = 256
LEARNING_RATE = 0.01

ACTIONS = np.arange(151)
SOURCES = (ACTIONS + 5) // 6  # An action is 6 * (source - 1) + die.
LANDINGS = np.maximum(SOURCES - (ACTIONS - 1) % 6 - 1, 0)


def policy(table: Table, observation: Observation) -> tuple[NDArray[np.intp], Table]:
    """For each action, its place in the table and its chance of being taken."""
    mine = np.atleast_2d(observation["observation"])[:, :26]
    places = 4 * ACTIONS + 2 * (mine == 1)[:, SOURCES] + (mine > 0)[:, LANDINGS]
    weights = np.exp(table)[places] * observation["action_mask"]
    return places, weights / weights.sum(axis=1, keepdims=True)


def train(rules: nardy.Rules, games: int, seed: int) -> Table:
    envs, random = nardy.rl.VectorEnv(ENVS, rules, opponent="random"), np.random.default_rng(seed)
    observation, _ = envs.reset(seed=seed)
    table = np.zeros(4 * len(ACTIONS), np.float32)
    gradients = np.zeros((ENVS, len(table)), np.float32)  # Of the log chance of each game so far.
    rows, usual_points = np.arange(ENVS), 0.0
    while games > 0:
        places, chances = policy(table, observation)
        running = chances.cumsum(axis=1)
        actions = (running > random.random((ENVS, 1)) * running[:, -1:]).argmax(axis=1)
        chances[rows, actions] -= 1
        gradients[rows[:, None], places] -= chances
        observation, points, ended, _, _ = envs.step(actions)
        for row in np.flatnonzero(ended):
            table += LEARNING_RATE * (points[row] - usual_points) * gradients[row]
            usual_points += (points[row] - usual_points) / 100
            gradients[row] = 0
            games -= 1
    return table


def play(table: Table, rules: nardy.Rules, seed: int) -> float:
    """The policy's points in one game against a player of random actions."""
    env = nardy.rl.AECEnv(rules)
    env.reset(seed=seed)
    env.action_space("player_1").seed(seed)
    for agent in env.agent_iter():
        observation, points, over, _, _ = env.last()
        if over:
            break
        if agent == "player_0":
            env.step(policy(table, observation)[1].argmax())
        else:
            env.step(env.action_space(agent).sample(observation["action_mask"]))
    return float(points if agent == "player_0" else -points)


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn to beat random play.")
    parser.add_argument("--game", choices=["long", "backgammon"], default="long")
    parser.add_argument("--games", type=int, default=5000, help="the games to learn from")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    rules = nardy.Rules(arguments.game)
    table = train(rules, arguments.games, arguments.seed)
    unseen = arguments.seed + ENVS
    points = np.array([play(table, rules, seed) for seed in range(unseen, unseen + 200)])
    mean, margin = points.mean(), 1.96 * points.std(ddof=1) / np.sqrt(len(points))
    interval = f"{mean - margin:+.3f} to {mean + margin:+.3f}"
    print(f"against random: {mean:+.3f} points a game, 95% interval {interval}")


if __name__ == "__main__":
    main()
