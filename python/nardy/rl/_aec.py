"""The PettingZoo environment."""

from collections.abc import Mapping
from copy import copy
from typing import Any, Self, SupportsIndex

import pettingzoo  # type: ignore[import-untyped]
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from nardy._records.game import Opening
from nardy._rules.rules import LONG, Rules
from nardy._support.checks import choice
from nardy.rl._games import Games, RenderMode, checked_render_mode, checked_seed
from nardy.rl._spaces import Observation, action_space, as_action, observation_space

_AGENTS = ("player_0", "player_1")
_CHANGED_IN_PLACE = (
    "agents",
    "rewards",
    "_cumulative_rewards",
    "terminations",
    "truncations",
    "infos",
)


class AECEnv(pettingzoo.AECEnv):  # type: ignore[misc]
    """Two agents, "player_0" and "player_1". One acts several times running, until its turn ends.

    An agent that is not to act sees no dice, and its mask allows nothing.

    Args:
        opening: As in `nardy.Game`.
        render_mode: "ansi" returns the board as text, "human" prints that at every step, and
            "rgb_array" returns pixels. It is drawn from the seat of the agent that is to act.
    """

    __module__ = "nardy.rl"

    metadata = {  # noqa: RUF012
        "name": "nardy_v0",
        "render_modes": ["ansi", "human", "rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str = LONG,
        *,
        opening: Opening | None = None,
        render_mode: RenderMode | None = None,
    ) -> None:
        super().__init__()
        self._games = Games(rules, 1, opening)
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = list(_AGENTS)
        self.observation_spaces = {agent: observation_space() for agent in _AGENTS}
        self.action_spaces = {agent: action_space() for agent in _AGENTS}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Begin a game.

        Args:
            seed: Decides the dice of this game and the later ones.
            options: "position" is a Position to begin from, with "player_0" on roll, and "dice"
                is the first roll.
        """
        self._games.reset([checked_seed(seed)], options)
        self.agents = list(_AGENTS)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self._report()

    def step(self, action: SupportsIndex | None) -> None:
        if self._games.episodes.points()[0] == 0 and not self.truncations[self.agent_selection]:
            self._games.step(as_action(action))
            self._report()
        elif self.agents:
            self._was_dead_step(action)
        else:
            raise ResetNeeded("the game is over: call reset()")

    def clone(self, seed: int | None = None) -> Self:
        """A copy with the roll in hand and other dice to come, for a search to play on in.

        Args:
            seed: Decides those dice. Without it they are new each time.
        """
        twin = copy(self)
        twin._games = self._games.clone([checked_seed(seed)])
        for name in _CHANGED_IN_PLACE:
            setattr(twin, name, copy(getattr(self, name)))
        return twin

    def observe(self, agent: str) -> Observation:
        observation = self._games.observe(choice("agent", agent, _AGENTS))
        if agent != self.agent_selection or self.terminations.get(agent, True):
            observation["action_mask"].fill(0)
        return observation

    def render(self) -> Any:
        return self._games.render(int(self._games.episodes.movers()[0]), self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this of whatever renders."""

    def _report(self) -> None:
        episodes = self._games.episodes
        points, forfeited = float(episodes.points()[0]), bool(episodes.forfeited()[0])
        self.agent_selection: str = _AGENTS[episodes.movers()[0]]
        self.rewards = dict(zip(_AGENTS, (points, 0.0 - points), strict=True))
        self.terminations = dict.fromkeys(_AGENTS, points != 0)
        self.infos = {
            agent: {"illegal_action": forfeited and agent == self.agent_selection}
            for agent in _AGENTS
        }
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
