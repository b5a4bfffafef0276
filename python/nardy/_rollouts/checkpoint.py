"""Keeping a job's sums in a file, and deciding whether a file's sums are this job's."""

import json
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from time import monotonic
from typing import Any, NamedTuple, NoReturn, get_args

import numpy as np

from nardy import _core
from nardy._board.position import Position
from nardy._rollouts import checkpoint_file
from nardy._rollouts.settings import Filter, Settings
from nardy._rules.rules import GameName, Rules
from nardy._rules.stakes import Stakes
from nardy._support.errors import CheckpointError, InvalidArgumentError, NardyError, WeightsError
from nardy._support.files import StrPath, blaming, printable
from nardy._support.lock import locked
from nardy._support.streams import discard, scratch_beside

SECONDS_BETWEEN_SAVES = 2.0

_WORK_PER_SAVE = 100  # A file so large that a save is slow gets saved less often.
_CELL = np.dtype("<i8")


class _Followed(NamedTuple):
    """The batch that is being played, where its sums lie, and how many trials were there."""

    batch: _core.RolloutBatch
    offset: int
    size: int
    trials: int


class Checkpoint:
    """The sums of all batches lie end to end in a scratch file, so memory holds only one's."""

    def __init__(self, path: StrPath, settings: Settings, subject: Mapping[str, object]) -> None:
        self.settings = settings
        self.contenders: list[bytes] = []
        self._path = path
        self._job = _describe(settings, subject)
        self._weights: dict[str, dict[str, str]] = {}
        self._most_trials = 0
        self._followed: _Followed | None = None
        self._due = monotonic() + SECONDS_BETWEEN_SAVES
        with ExitStack() as stack:
            stack.enter_context(locked(path))
            self._sums = scratch_beside(path)
            stack.callback(discard, self._sums)
            header = checkpoint_file.read(path, self._sums)
            if header is not None:
                self._adopt(header, subject)
            self._held = stack.pop_all()
        self._changed = False

    def follow(self, batch: _core.RolloutBatch, methods: Mapping[Rules, Settings]) -> None:
        """Gives the job's next batch the sums that it had, and keeps them from now on."""
        self.save_if_due()
        self._store()
        for rules, method in methods.items():
            self._weights.setdefault(rules.game, method.digests(rules.game))
        offset = self._followed.offset + self._followed.size if self._followed else 0
        size = batch.sums().nbytes
        self._sums.seek(offset)
        data = self._sums.read(size)
        cells = np.frombuffer(data, _CELL, len(data) // _CELL.itemsize).astype(np.int64)
        if not batch.merge(0, cells):
            self._changed = False
            self._refuse("it holds other positions or moves")
        if not 0 <= batch.trials().min() <= batch.trials().max() <= self._most_trials:
            self._changed = False
            self._refuse("its sums do not fit its header")
        self._followed = _Followed(batch, offset, size, int(batch.trials().sum()))

    def save_if_due(self) -> None:
        if (started := monotonic()) >= self._due:
            self._save()
            pause = max(SECONDS_BETWEEN_SAVES, _WORK_PER_SAVE * (monotonic() - started))
            self._due = monotonic() + pause

    def close(self) -> None:
        with self._held:
            self._save()

    def _store(self) -> None:
        if self._followed is None:
            return
        batch, offset, _, stored = self._followed
        trials = batch.trials()
        if (played := int(trials.sum())) != stored:
            with blaming(self._path):
                self._sums.seek(offset)
                self._sums.write(batch.sums().astype(_CELL).tobytes())
                self._sums.flush()
            self._most_trials = max(self._most_trials, int(trials.max()))
            self._changed = True
            self._followed = self._followed._replace(trials=played)

    def _save(self) -> None:
        self._store()
        if self._changed:
            header = {
                "job": self._job,
                "weights": self._weights,
                "trials": self._most_trials,
                "target_stderr": self.settings.target_stderr,
                "contenders": [board.hex() for board in self.contenders],
            }
            checkpoint_file.write(self._path, header, self._sums)
            self._changed = False

    def _adopt(self, header: Mapping[str, Any], subject: Mapping[str, object]) -> None:
        """Accepts only sums that an unbroken run of this job would pass through."""
        behaviour = header["job"].get("behaviour")
        if behaviour in range(1, _core.BEHAVIOUR + 1):
            self.settings = as_begun(self.settings, int(behaviour), header["weights"])
            self._job = _describe(self.settings, subject)
        header["job"].pop("boards", None)  # An old digest of the array. Each row names its own.
        for name in {**self._job, **header["job"]}:
            theirs, ours = header["job"].get(name), self._job.get(name)
            if theirs != ours and not (name == "position" and _is_text_of(theirs, subject)):
                self._refuse(f"it was made with {name}={theirs!r}, and this job has {ours!r}")
        if not _has_weights(self.settings, header["weights"]):
            self._refuse("it was made with other weights")
        self._weights, self.contenders = header["weights"], header["contenders"]
        trials, target = self.settings.trials, self.settings.target_stderr
        self._most_trials = header["trials"]
        if trials < self._most_trials:
            self._refuse(
                f"it holds {self._most_trials:,} trials, more than the {trials:,} asked for"
            )
        if target > header["target_stderr"]:
            self._refuse(
                f"it was made with target_stderr={header['target_stderr'] or None}, "
                f"and may have run past {target}"
            )

    def _refuse(self, reason: str) -> NoReturn:
        raise CheckpointError(
            f"{self._path}: this job cannot use the checkpoint: {printable(reason[:400])}"
        )


def _is_text_of(text: str, subject: Mapping[str, object]) -> bool:
    """Release 0.1 wrote some boards without their `off`."""
    with suppress(NardyError):
        return Position.parse(text) == subject.get("position")
    return False


def _has_weights(settings: Settings, digests: Mapping[str, Any]) -> bool:
    with suppress(WeightsError):
        games = [game for game in get_args(GameName) if game in digests]
        return digests == {game: settings.digests(game) for game in games}
    return False


def as_begun(settings: Settings, behaviour: int, digests: Mapping[str, Any]) -> Settings:
    """The default network changes between releases, and the digests say which one was meant."""
    former = _core.methods_of(behaviour)["former_network"]
    if former and _has_weights(earlier := settings.as_begun(behaviour, former), digests):
        return earlier
    return settings.as_begun(behaviour, settings.usual)


def refuse_evaluators(settings: Settings) -> None:
    if any(player.evaluator is not None for player in settings.players.values()):
        raise InvalidArgumentError(
            "a checkpoint cannot tell one evaluator from another: give weights, or no checkpoint"
        )
    if any(player.chooser is not None for player in settings.players.values()):
        raise InvalidArgumentError("a checkpoint cannot tell one chooser from another: give none")


def _describe(settings: Settings, subject: Mapping[str, object]) -> dict[str, Any]:
    """All that decides the sums, apart from the weights and from when the job stops."""
    refuse_evaluators(settings)
    opponent, width = settings.opponent, get_args(Filter)[settings.filter]
    job = {
        **{k: settings.understood(v) if isinstance(v, Stakes) else v for k, v in subject.items()},
        "behaviour": settings.behaviour,
        "policy": settings.player.policy,
        "depth": settings.player.depth,
        "opponent": opponent and [opponent.policy, opponent.depth],
        "seed": settings.seed,
        "variance_reduction": settings.variance_reduction,
        "truncate": settings.truncate or None,
        "drop_beaten": settings.drop_beaten,
        "contenders": settings.contenders or None,
        "filter": None if width == "wide" else width,
    }
    if opening := settings.options.get("opening"):
        job["opening"] = opening
    if any(engines := [player.engine for player in settings.players.values()]):
        job["engines"] = engines
    if settings.sprt:
        job["sprt"] = settings.sprt
    if any(levels := [player.level for player in settings.players.values()]):
        job["levels"] = levels
    return dict(json.loads(json.dumps(job, default=str)))
