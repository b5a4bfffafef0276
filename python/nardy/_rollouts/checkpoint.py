"""Keeping a job's sums in a file, and deciding whether a file's sums are this job's."""

import json
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from time import monotonic
from typing import Any, NoReturn, get_args

import numpy as np

from nardy import _core
from nardy._board.position import Position
from nardy._networks.network import Network
from nardy._networks.player import Player
from nardy._rollouts import checkpoint_file
from nardy._rollouts.settings import Filter, Settings
from nardy._rules.rules import GameName, Rules
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError, NardyError, WeightsError
from nardy._support.files import StrPath, blaming
from nardy._support.journal import Journal, begun_job, journal, refusal
from nardy._support.lock import locked
from nardy._support.streams import discard, scratch_beside

SECONDS_BETWEEN_SAVES = 2.0

_WORK_PER_SAVE = 100  # A file so large that a save is slow gets saved less often.
_CELL = np.dtype("<i8")


class Checkpoint:
    """The sums of all batches lie end to end in a scratch file, so memory holds only one's.

    The file is held, and saved once more, until `cleanup` ends.
    """

    def __init__(
        self, path: StrPath, settings: Settings, subject: Mapping[str, object], cleanup: ExitStack
    ) -> None:
        self.settings, self._path, self._subject = _storable(settings), path, subject
        self._header: dict[str, Any] = {"weights": {}, "trials": 0, "contenders": []}
        self._batch: _core.Batch | None = None
        self._start = self._end = 0  # Of that batch's sums.
        self._stored_trials, self._changed = 0, False
        self._due = monotonic() + SECONDS_BETWEEN_SAVES
        cleanup.enter_context(locked(path))
        self._sums = scratch_beside(path)
        cleanup.callback(discard, self._sums)
        if (header := checkpoint_file.read(path, self._sums)) is not None:
            self._adopt(header)
        cleanup.callback(self._save)

    @property
    def contenders(self) -> list[str]:
        """Only a job on one position keeps what is put in this list."""
        return self._header["contenders"] if "position" in self._subject else []

    def follow(self, batch: _core.Batch, terms: Iterable[Rules]) -> None:
        """Gives the job's next batch the sums that it had, and keeps them from now on."""
        self.save_if_due()
        self._store()
        for rules in terms:
            self._header["weights"].setdefault(rules.game, self.settings.digests(rules.game))
        self._sums.seek(self._end)
        data = self._sums.read(size := batch.sums().nbytes)
        cells = np.frombuffer(data, _CELL, len(data) // _CELL.itemsize).astype(np.int64)
        if not batch.merge(0, cells):
            self._refuse("it holds other positions or moves")
        if not 0 <= batch.trials().min() <= batch.trials().max() <= self._header["trials"]:
            self._refuse("its sums do not fit its header")
        self._batch, self._start, self._end = batch, self._end, self._end + size
        self._stored_trials = int(batch.trials().sum())

    def save_if_due(self) -> None:
        if (started := monotonic()) >= self._due:
            self._save()
            pause = max(SECONDS_BETWEEN_SAVES, _WORK_PER_SAVE * (monotonic() - started))
            self._due = monotonic() + pause

    def _store(self) -> None:
        if self._batch and (trials := self._batch.trials()).sum() != self._stored_trials:
            with blaming(self._path):
                self._sums.seek(self._start)
                self._sums.write(self._batch.sums().astype(_CELL).tobytes())
                self._sums.flush()
            self._header["trials"] = max(self._header["trials"], int(trials.max()))
            self._changed, self._stored_trials = True, int(trials.sum())

    def _save(self) -> None:
        self._store()
        if self._changed:
            job, target = _describe(self.settings, self._subject), self.settings.target_stderr
            header = {"job": job} | self._header | {"target_stderr": target}
            checkpoint_file.write(self._path, header, self._sums)
            self._changed = False

    def _adopt(self, header: Mapping[str, Any]) -> None:
        """Accepts only sums that an unbroken run of this job would pass through."""
        self.settings = _as_begun(self.settings, header["job"].get("behaviour"), header["weights"])
        job = _describe(self.settings, self._subject)
        header["job"].pop("boards", None)  # An old digest of the array. Each row names its own.
        for name in job | header["job"]:
            theirs, ours = header["job"].get(name), job.get(name)
            if theirs != ours and not (name == "position" and self._is_position(theirs)):
                self._refuse(f"it was made with {name}={theirs!r}, and this job has {ours!r}")
        if not _has_weights(self.settings, header["weights"]):
            self._refuse("it was made with other weights")
        if (trials := self.settings.trials) < header["trials"]:
            self._refuse(
                f"it holds {header['trials']:,} trials, more than the {trials:,} asked for"
            )
        if (target := self.settings.target_stderr) > header["target_stderr"]:
            self._refuse(
                f"it was made with target_stderr={header['target_stderr'] or None}, "
                f"and may have run past {target}"
            )
        self._header = {name: header[name] for name in self._header}

    def _is_position(self, text: str) -> bool:
        """Release 0.1 wrote some boards without their `off`."""
        with suppress(NardyError):
            return Position.parse(text) == self._subject.get("position")
        return False

    def _refuse(self, reason: str) -> NoReturn:
        self._changed = False  # A refused file is left as it was.
        raise refusal(self._path, reason)


def open_journal(path: StrPath, settings: Settings, cleanup: ExitStack) -> tuple[Journal, Settings]:
    """The checkpoint of a job that keeps each row on its own, and the settings that began it."""
    begun, weights = begun_job(path), {}
    settings = _as_begun(_storable(settings), begun.get("behaviour"), begun.get("weights"))
    for game in get_args(GameName):
        with suppress(WeightsError):
            weights[game] = settings.digests(game)
    job = settings.method | {"behaviour": settings.behaviour, "weights": weights}
    return cleanup.enter_context(journal(path, job)), settings


def _has_weights(settings: Settings, digests: Mapping[str, Any]) -> bool:
    with suppress(WeightsError):
        games = [game for game in get_args(GameName) if game in digests]
        return digests == {game: settings.digests(game) for game in games}
    return False


def _as_begun(settings: Settings, behaviour: Any, digests: object) -> Settings:
    """The default network changes between releases, and the digests say which one was meant."""
    if behaviour not in range(1, _core.BEHAVIOUR + 1) or not isinstance(digests, dict):
        return settings
    latest = replace(settings, behaviour=int(behaviour))
    if not (former := _core.methods_of(latest.behaviour)["former_network"]):
        return latest
    players = {role: _unless_default(player) for role, player in settings.players.items()}
    earlier = replace(latest, usual=former, players=players)
    return earlier if _has_weights(earlier, digests) else latest


def _unless_default(player: Player) -> Player:
    weights = player.weights
    is_default = isinstance(weights, Network) and weights == Network.shipped(weights.game)
    return replace(player, weights=None) if is_default else player


def _storable(settings: Settings) -> Settings:
    if any(player.evaluator is not None for player in settings.players.values()):
        raise InvalidArgumentError(
            "a checkpoint cannot tell one evaluator from another: give weights, or no checkpoint"
        )
    if any(player.chooser is not None for player in settings.players.values()):
        raise InvalidArgumentError("a checkpoint cannot tell one chooser from another: give none")
    return settings


def _describe(settings: Settings, subject: Mapping[str, object]) -> dict[str, Any]:
    """All that decides the sums, apart from the weights and from when the job stops."""
    method, players = settings.method, settings.players
    opponent, width = players.get("opponent"), get_args(Filter)[method["filter"]]
    job: dict[str, object] = {
        "task": method["task"],
        **{k: settings.heeded(v) if isinstance(v, Stakes) else v for k, v in subject.items()},
        **({} if method["shared_dice"] else {"shared_dice": False}),
        "behaviour": settings.behaviour,
        "policy": players["player"].policy,
        "depth": players["player"].depth,
        "opponent": opponent and [opponent.policy, opponent.depth],
        **{name: method[name] for name in ("seed", "variance_reduction", "drop_beaten")},
        **{name: method[name] or None for name in ("truncate", "contenders")},
        **{name: method[name] for name in ("opening", "sprt") if name in method},
        "filter": None if width == "wide" else width,
    }
    if any(engines := [player.engine for player in players.values()]):
        job["engines"] = engines
    if any(levels := [player.level for player in players.values()]):
        job["levels"] = levels
    return dict(json.loads(json.dumps(job, default=str)))
