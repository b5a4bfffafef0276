"""The Gymnasium environment's vector form."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Literal, Self

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from nardy._networks.player import Player
from nardy._records.game import Opening
from nardy._rollouts.settings import MAX_SEED
from nardy._rules.rules import LONG, Rules
from nardy._support.checks import choice, integer
from nardy._support.errors import InvalidArgumentError
from nardy.rl._games import Games
from nardy.rl._spaces import Observation, action_space, as_actions, observation_space

MAX_ENVS = 2**20


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games of `Env`, stepped in one call to the engine.

    The step after a game's end ignores that game's action and begins the next game, which is
    Gymnasium's next-step autoreset.

    Args:
        opponent: As in `Env`. An evaluator is shown the moves of all games together. With None
            the agent plays both sides: it sees each game from the side that is to act, which
            `info["player"]` names, and a reward is for the side that has just acted.
        opening: As in `nardy.Game`.
        threads: The most threads on which the opponent thinks; None is every core.
        render_mode: "ansi" returns each board as text, and "rgb_array" as pixels.
        max_episode_steps: Truncates a game after this many steps.
    """

    __module__ = "nardy.rl"

    metadata = {  # noqa: RUF012
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": 2,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int,
        rules: Rules | str = LONG,
        *,
        opponent: Player | str | None = "random",
        opening: Opening | None = None,
        threads: int | None = None,
        render_mode: Literal["ansi", "rgb_array"] | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = integer("num_envs", num_envs, 1, MAX_ENVS)
        self._games = Games(rules, self.num_envs, opening, opponent, threads)
        if render_mode is not None:
            choice("render_mode", render_mode, self.metadata["render_modes"])
        if max_episode_steps is not None:
            integer("max_episode_steps", max_episode_steps, 1, 2**62)
        self._most_steps = max_episode_steps
        self._steps = np.zeros(self.num_envs, np.int64)  # Of each game; -1 once it has ended.
        self.render_mode = render_mode
        self.single_observation_space = observation_space()
        self.single_action_space = action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin the games.

        Args:
            seed: One for each game, or the first of a rising run. Game `i` then goes exactly as
                an `Env` with the seed `seed + i`.
            options: Those of `Env.reset`, which also hold for the games that autoreset begins.
                "position" and "dice" may also have one entry for each game, as a list or an array.
                "reset_mask", a `bool[num_envs]`, leaves the games with False as they are.
        """
        seeds = self._seeds(seed)
        chosen = self._chosen((options or {}).get("reset_mask"))
        self._games.reset(seeds, options, chosen)
        self._steps[slice(None) if chosen is None else chosen] = 0
        super().reset(seed=seeds[0])
        return self._games.observe_all(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[
        Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]
    ]:
        actors = self._games.episodes.movers() if self._games.agent is None else None
        self._games.step(as_actions(actions, self.num_envs))
        truncated = self._truncated() if self._most_steps else np.zeros(self.num_envs, bool)
        points = self._games.episodes.points()
        if actors is not None:
            points = np.where(actors == 0, points, 0.0 - points)
        return self._games.observe_all(), points, points != 0, truncated, self._info()

    def clone(self, seed: int | Sequence[int | None] | None = None) -> Self:
        """As `Env.clone`, with seeds as for `reset`."""
        twin = copy(self)
        twin._games, twin._steps = self._games.clone(self._seeds(seed)), self._steps.copy()
        return twin

    def render(self) -> tuple[Any, ...] | None:
        return (
            tuple(self._games.frames(self._games.agent, self.render_mode))
            if self.render_mode
            else None
        )

    def _truncated(self) -> NDArray[np.bool_]:
        """The engine restarts a game that has ended, and this restarts one that was cut off."""
        cut_off = self._steps == self._most_steps
        if cut_off.any():
            self._games.restart(cut_off)
        self._steps = np.where(cut_off, 0, self._steps + 1)
        truncated: NDArray[np.bool_] = self._steps == self._most_steps
        self._steps[self._games.episodes.points() != 0] = -1
        return truncated

    def _info(self) -> dict[str, Any]:
        # Gymnasium pairs each key with one that says which games have it.
        present = np.ones(self.num_envs, bool)
        info = {"illegal_action": self._games.episodes.forfeited(), "_illegal_action": present}
        if self._games.agent is None:
            return {**info, "player": self._games.episodes.movers(), "_player": present}
        return info

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not np.iterable(seed):
            first = integer("seed", seed, 0, MAX_SEED)
            return range(first, first + self.num_envs)
        seeds = [each if each is None else integer("a seed", each, 0, MAX_SEED) for each in seed]
        if len(seeds) != self.num_envs:
            raise InvalidArgumentError(f"give one seed or {self.num_envs}, not {len(seeds)}")
        return seeds

    def _chosen(self, mask: ArrayLike | None) -> NDArray[np.bool_] | None:
        if mask is None:
            return None
        chosen = np.ascontiguousarray(mask)
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise InvalidArgumentError(
                f"reset_mask must be bool of shape ({self.num_envs},), "
                f"not {chosen.dtype} of {chosen.shape}"
            )
        return chosen
