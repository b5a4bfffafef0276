"""The Gymnasium environment."""

from copy import copy
from typing import Any, Self, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from nardy._networks.player import Player
from nardy._records.game import Opening
from nardy._rules.rules import LONG, Rules
from nardy._support.errors import InvalidArgumentError
from nardy.rl._games import Games, RenderMode, checked_render_mode, checked_seed
from nardy.rl._spaces import Observation, action_space, as_action, observation_space


class Env(gymnasium.Env[Observation, SupportsIndex]):
    """One agent against an opponent, which makes its moves within `reset` and `step`.

    Args:
        opponent: A Player, or its name, such as "random", "network:1" or "level:3".
        opening: As in `nardy.Game`.
        render_mode: "ansi" returns the board as text, "human" prints that at every step, and
            "rgb_array" returns pixels.
    """

    __module__ = "nardy.rl"

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str = LONG,
        *,
        opponent: Player | str = "random",
        opening: Opening | None = None,
        render_mode: RenderMode | None = None,
    ) -> None:
        if opponent is None:
            raise InvalidArgumentError("Env needs an opponent: AECEnv and VectorEnv can do without")
        self._games = Games(rules, 1, opening, opponent)
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = observation_space()
        self.action_space = action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a game.

        Args:
            seed: Decides the dice and a random opponent's moves, in this game and the later ones.
            options: "position" is a Position to begin from, with the agent on roll, and "dice" is
                the first roll.
        """
        super().reset(seed=seed)
        self._games.reset([seed], options)
        return self._report()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._points():
            raise ResetNeeded("the game is over: call reset()")
        self._games.step(as_action(action))
        (observation, info), points = self._report(), self._points()
        return observation, points, points != 0, False, info

    def clone(self, seed: int | None = None) -> Self:
        """A copy with the roll in hand and other dice to come, for a search to play on in.

        Args:
            seed: Decides those dice. Without it they are new each time.
        """
        twin = copy(self)
        twin._games = self._games.clone([checked_seed(seed)])
        return twin

    def action_masks(self) -> NDArray[np.bool_]:
        """The current mask, under the name by which Stable-Baselines3 asks for it."""
        return self._games.observe(0)["action_mask"].astype(bool)

    def render(self) -> Any:
        return self._games.render(0, self.render_mode)

    def _points(self) -> float:
        return float(self._games.episodes.points()[0])

    def _report(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        forfeited = bool(self._games.episodes.forfeited()[0])
        return self._games.observe(0), {"illegal_action": forfeited}
