"""The games behind every environment: the engine's episodes, with users' options checked."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, cast, get_args

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from nardy import _core
from nardy._board.position import Position
from nardy._drawing.pixels import pixels
from nardy._networks.player import LEVELS, Player, Policy
from nardy._records.game import Opening, checked_opening
from nardy._rules.rules import Rules
from nardy._support.checks import choice, instance
from nardy._support.errors import InvalidArgumentError
from nardy._support.threads import thread_count
from nardy.rl._spaces import BOARD_BYTES, Observation

RenderMode = Literal["ansi", "human", "rgb_array"]

_OPENINGS = ("reroll", "both_dice", None)  # In the order of the engine's enum.
_LEVELS = {f"level:{level}": level for level in LEVELS}
_SEEDS = 2**64


def as_player(opponent: Player | str) -> Player:
    if isinstance(opponent, Player):
        return opponent
    if not isinstance(opponent, str):
        raise InvalidArgumentError(
            f"opponent must be a Player or the name of a policy, not {opponent!r:.80}"
        )
    if opponent in _LEVELS:
        return Player(level=_LEVELS[opponent])
    return Player(policy=cast(Policy, opponent))


def checked_render_mode(mode: RenderMode | None) -> RenderMode | None:
    if mode is not None:
        choice("render_mode", mode, get_args(RenderMode))
    return mode


class Games:
    """`count` games between players 0 and 1. An opponent, if there is one, is player 1."""

    def __init__(
        self,
        rules: Rules | str,
        count: int,
        opening: Opening | None,
        opponent: Player | None = None,
        threads: int | None = 1,
    ) -> None:
        # As text they survive a trip through JSON, as an EnvSpec must.
        rules = Position.parse(f"{rules} start").rules if isinstance(rules, str) else rules
        self._rules = instance("rules", rules, Rules)
        self._count = count
        self._opening = checked_opening(opening, rules)
        self._opponent = opponent
        self._threads = thread_count(threads)
        # Made by the first reset, so that libraries can pickle a new environment for their workers.
        self._episodes: _core.Episodes | None = None
        self._between_steps = False

    @property
    def episodes(self) -> _core.Episodes:
        if self._episodes is None:
            raise ResetNeeded("call reset() first")
        if not self._between_steps:
            raise ResetNeeded("the opponent's turn was cut short by an exception: call reset()")
        return self._episodes

    def reset(
        self,
        seeds: Sequence[int | None],
        options: Mapping[str, Any] | None,
        chosen: NDArray[np.bool_] | None = None,
    ) -> None:
        """Begin all games, or the chosen ones. Without a seed a game's dice go on from the last."""
        setup = self._setup(options or {})
        if chosen is None:
            episodes, chosen = self._episodes or self._new_episodes(), np.ones(self._count, bool)
        else:
            episodes = self.episodes
        for index, seed in enumerate(seeds):
            if seed is not None and chosen[index]:
                episodes.seed(index, seed % _SEEDS)
        self._episodes, self._between_steps = episodes, False
        episodes.reset(*setup, chosen, self._threads)
        self._between_steps = True

    def step(self, actions: NDArray[np.uint8]) -> None:
        episodes, self._between_steps = self.episodes, False
        episodes.step(actions, self._threads)
        self._between_steps = True

    def observe_all(self) -> Observation:
        observations, masks = self.episodes.observe(0)
        return {"observation": observations, "action_mask": masks}

    def observe(self, player: int) -> Observation:
        """Of the first game."""
        observations, masks = self.episodes.observe(player)
        return {"observation": observations[0], "action_mask": masks[0]}

    def render(self, player: int, mode: str | None) -> Any:
        """The first game, as a render mode wants it."""
        frame = None if mode is None else self.frames(player, mode)[0]
        if mode != "human":
            return frame
        print(frame)
        return None

    def frames(self, player: int, mode: str) -> list[Any]:
        """Each game from this player's seat, with the dice that it has left."""
        return [self._frame(row, mode) for row in self.episodes.observe(player)[0]]

    def _frame(self, observation: NDArray[np.uint8], mode: str) -> str | NDArray[np.uint8]:
        position = Position._trusted(observation[:BOARD_BYTES].tobytes(), self._rules)
        dice = np.repeat(np.arange(1, 7), observation[BOARD_BYTES:-1])[::-1].tolist()
        if mode == "rgb_array":
            return pixels(position, dice)
        return position.diagram() + f"\nX has {' '.join(map(str, dice))} to play" * bool(dice)

    def _new_episodes(self) -> _core.Episodes:
        opponent = self._opponent._native(self._rules) if self._opponent else None
        episodes = _core.Episodes(self._rules._native, self._count, opponent)
        unseeded = np.random.default_rng().integers(_SEEDS, size=self._count, dtype=np.uint64)
        for index, seed in enumerate(unseeded.tolist()):
            episodes.seed(index, seed)
        return episodes

    def _setup(self, options: Mapping[str, Any]) -> tuple[bytes, int, tuple[int, int] | None]:
        """Other options are ignored, as both libraries require: they may be a wrapper's."""
        position, dice = options.get("position"), options.get("dice")
        opening = self._opening if position is None and dice is None else None
        if position is None:
            position = Position.start(self._rules)
        elif instance("position", position, Position).rules != self._rules:
            raise InvalidArgumentError(
                f"the position is under {position.rules!r}, and the environment {self._rules!r}"
            )
        elif position.outcome is not None:
            raise InvalidArgumentError(f"a game cannot begin where it is over: {position}")
        roll = None if dice is None else _core.checked_dice(dice)
        return position._board, _OPENINGS.index(opening), roll
