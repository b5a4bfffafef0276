"""The games behind every environment: the engine's episodes, with users' options checked."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from secrets import randbits
from typing import Any, Literal, Self, get_args

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from nardy import _core
from nardy._board.position import Position
from nardy._networks.player import Player, as_player
from nardy._records.game import Opening, checked_opening
from nardy._rollouts.settings import MAX_SEED
from nardy._rules.rules import Rules
from nardy._support.arrays import as_boards, as_dice
from nardy._support.checks import choice, instance, integer
from nardy._support.errors import InvalidArgumentError, ParseError
from nardy._support.threads import thread_count
from nardy.rl._spaces import BOARD_BYTES, Observation

RenderMode = Literal["ansi", "human", "rgb_array"]

_OPENINGS = ("reroll", "both_dice", None)  # In the order of the engine's enum.
_SEEDS = 2**64
_STORED_VERSION = 1


def checked_render_mode(mode: RenderMode | None) -> RenderMode | None:
    if mode is not None:
        choice("render_mode", mode, get_args(RenderMode))
    return mode


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else integer("seed", seed, 0, MAX_SEED)


class Games:
    """`count` games between players 0 and 1. An opponent, if there is one, is player 1."""

    def __init__(
        self,
        rules: Rules | str,
        count: int,
        opening: Opening | None,
        opponent: Player | str | None = None,
        threads: int | None = 1,
    ) -> None:
        # As text they survive a trip through JSON, as an EnvSpec must.
        rules = Position.parse(f"{rules} start").rules if isinstance(rules, str) else rules
        self._rules = instance("rules", rules, Rules)
        self._count = count
        self._opening = checked_opening(opening, rules)
        self._opponent = None if opponent is None else as_player("opponent", opponent, rules)
        self._threads = thread_count(threads)
        self._episodes: _core.Episodes | None = None  # Until the first reset.
        self._between_steps = False

    def __deepcopy__(self, memo: object) -> Self:
        """The opponent is shared."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _episodes=deepcopy(self._episodes))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        stored = self._episodes and (_STORED_VERSION, *self._episodes.store())
        return {**vars(self), "_episodes": stored}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state["_episodes"] is not None:
            version, numbers, boards = state["_episodes"]
            if version != _STORED_VERSION:
                raise ParseError("this environment was pickled by a newer nardy")
            self._episodes = self._new_episodes()
            self._episodes.restore(numbers, boards)

    def clone(self, seeds: Sequence[int | None]) -> Self:
        """The same games, where these seeds decide every roll that has not been seen."""
        twin = deepcopy(self)
        for index, seed in enumerate(seeds):
            twin.episodes.seed(index, randbits(64) if seed is None else seed % _SEEDS)
        return twin

    @property
    def agent(self) -> int | None:
        """Whose view is shown. None is that of whoever is to act."""
        return None if self._opponent is None else 0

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
        episodes.set_up(*setup, chosen)
        self._episodes, self._between_steps = episodes, True
        self.restart(chosen)

    def restart(self, chosen: NDArray[np.bool_]) -> None:
        """Begin these games as they were last reset."""
        episodes, self._between_steps = self.episodes, False
        episodes.reset(chosen, self._threads)
        self._between_steps = True

    def step(self, actions: NDArray[np.uint8]) -> None:
        episodes, self._between_steps = self.episodes, False
        episodes.step(actions, self._threads)
        self._between_steps = True

    def observe_all(self) -> Observation:
        observations, masks = self.episodes.observe(self.agent)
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

    def frames(self, player: int | None, mode: str) -> list[Any]:
        """Each game from this player's seat, with the dice that it has left."""
        return [self._frame(row, mode) for row in self.episodes.observe(player)[0]]

    def _frame(self, observation: NDArray[np.uint8], mode: str) -> str | NDArray[np.uint8]:
        position = Position._trusted(observation[:BOARD_BYTES].tobytes(), self._rules)
        dice = np.repeat(np.arange(1, 7), observation[BOARD_BYTES:-1])[::-1].tolist()
        if mode == "rgb_array":
            return _core.pixels(position._native, dice)
        return position.diagram() + f"\nX has {' '.join(map(str, dice))} to play" * bool(dice)

    def _new_episodes(self) -> _core.Episodes:
        opponent = self._opponent._native(self._rules) if self._opponent else None
        episodes = _core.Episodes(self._rules._native, self._count, opponent)
        unseeded = np.random.default_rng().integers(_SEEDS, size=self._count, dtype=np.uint64)
        for index, seed in enumerate(unseeded.tolist()):
            episodes.seed(index, seed)
        return episodes

    def _setup(
        self, options: Mapping[str, Any]
    ) -> tuple[NDArray[np.uint8], int, NDArray[np.uint8]]:
        """Other options are ignored, as both libraries require: they may be a wrapper's."""
        position, dice = options.get("position"), options.get("dice")
        opening = self._opening if position is None and dice is None else None
        boards = self._boards(Position.start(self._rules) if position is None else position)
        if dice is None:
            rolls = np.zeros((self._count, 2), np.uint8)
        elif isinstance(dice, Sequence | np.ndarray) and len(dice) and np.ndim(dice[0]) == 1:
            rolls = as_dice(dice, self._count)
        else:
            rolls = np.full((self._count, 2), _core.checked_dice(dice), np.uint8)
        return boards, _OPENINGS.index(opening), rolls

    def _boards(self, starts: Any) -> NDArray[np.uint8]:
        """From one Position for all games, or a Position or a board for each."""
        if not isinstance(starts, list | tuple | np.ndarray):
            return np.repeat(self._board(starts)[None], self._count, axis=0)
        boards = as_boards(
            starts if isinstance(starts, np.ndarray) else [*map(self._board, starts)]
        )
        if len(boards) != self._count:
            raise InvalidArgumentError(f"give one position or {self._count}, not {len(boards)}")
        if (over := _core.batch_outcomes(boards, self._rules._native, 1).nonzero()[0]).size:
            raise InvalidArgumentError(f"row {over[0]}: a game cannot begin where it is over")
        return boards

    def _board(self, position: Position) -> NDArray[np.uint8]:
        if instance("position", position, Position).rules != self._rules:
            raise InvalidArgumentError(
                f"the position is under {position.rules!r}, and the environment {self._rules!r}"
            )
        if position.outcome is not None:
            raise InvalidArgumentError(f"a game cannot begin where it is over: {position}")
        return position.to_array()
