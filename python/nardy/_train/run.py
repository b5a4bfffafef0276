"""A training run in a folder: its state, its weights so far and its learning curve."""

import csv
import io
import statistics
import time
import warnings
from collections.abc import Callable
from dataclasses import asdict, astuple, dataclass, fields, replace
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import torch
from numpy.typing import NDArray

from nardy._networks import tensor_file
from nardy._networks.network import Network
from nardy._rules.rules import GameName, Rules
from nardy._support.errors import InvalidArgumentError, NardyWarning, WeightsError
from nardy._support.files import atomic_write
from nardy._support.outputs import check_output
from nardy._train.first_states import snapshot_of_first_state
from nardy._train.integers import shape_of
from nardy._train.labels import read_labels
from nardy._train.layers import SIDE_INPUTS, Shape
from nardy._train.trainer import Plan, Scores, Trainer

DEFAULT_WIDTH = 256

_STATE = "training state"
_STATE_FORMAT = 2
_SNAPSHOT = "training snapshot"
_SNAPSHOT_FORMAT = 1
_SECONDS_BETWEEN_SAVES = 60
_RESTART_RATE = 0.3  # The full rate would undo the cool-down that trained weights have had.
# Each range holds a like share of a small network's errors.
_PIP_BOUNDS: dict[GameName, tuple[int, ...]] = {
    "long": (70, 115, 160, 205, 260),
    "backgammon": (55, 85, 105, 125, 142),
}


@dataclass(frozen=True)
class CurvePoint:
    games: int
    processor_seconds: float
    equity_error: float
    sifter_loss: float
    luck_left: float = 1.0


@dataclass(frozen=True)
class Request:
    """What `nardy train` was asked. A new run without a `width` takes that of `start`."""

    game: GameName
    games: int
    seed: int
    width: int | None
    start: Network | None = None
    teacher: Network | None = None
    labels: Path | None = None
    rate: float | None = None
    buckets: bool = False
    walls: bool = False


def _compact(values: NDArray[Any]) -> NDArray[Any]:
    """In half precision where they fit. The bias of a dead unit may not."""
    return values.astype(np.float16) if np.abs(values).max() < np.finfo(np.float16).max else values


class TrainingRun:
    """Starts a run in `folder`, which must exist, or takes up the one that is there."""

    def __init__(self, folder: Path, request: Request, threads: int, *, force: bool) -> None:
        torch.set_num_threads(threads)
        self.weights_path = folder / f"{request.game}.safetensors"
        self.curve_path = folder / "curve.csv"
        self.curve: list[CurvePoint] = []
        self._state_path = folder / "state.safetensors"
        self._snapshot_path = folder / "snapshot.safetensors"
        self._request = request
        self._threads = threads
        guide = request.start or request.teacher
        self._origin = str(guide.training.get("command", guide.digest)) if guide else ""
        self._began_with_weights = request.start is not None
        if self._state_path.exists():
            self._resume(self._state_path, _STATE, _STATE_FORMAT)
        elif self._snapshot_path.exists():
            self._resume(self._snapshot_path, _SNAPSHOT, _SNAPSHOT_FORMAT)
        else:
            for path in (self.weights_path, self.curve_path):
                check_output(path, lambda _: False, force=force)
            rate = _RESTART_RATE if request.start else 1.0
            self._make_trainer(self._new_shape(), rate, walls=request.walls)
            self._trainer.start_from(request.start)

    @property
    def played(self) -> int:
        return int(self._trainer.played)

    def finish(
        self, progress: Callable[[int, int], None], report: Callable[[CurvePoint], None]
    ) -> None:
        """Train to the end, saving every minute and on Ctrl-C."""
        games = self._trainer.plan.games
        if self.played >= games and not self._has_latest_weights():
            # The last save was cut short, or only the snapshot was kept.
            self._save_curve_and_weights()
        while self.played < games:
            scores: list[Scores] = []
            due, began = time.monotonic() + _SECONDS_BETWEEN_SAVES, time.process_time()
            try:
                while self.played < games and time.monotonic() < due:
                    scores.append(self._trainer.run_round())
                    progress(self.played, games)
            finally:
                if scores:
                    self._extend_curve(scores, time.process_time() - began)
                    self._save()
            report(self.curve[-1])

    def _has_latest_weights(self) -> bool:
        """Writing them again would round them otherwise, and so change their digest."""
        try:
            training = Network.load(self.weights_path).training
        except WeightsError:
            return False
        return bool(training.get("games") == int(self._trainer.experience))

    def _extend_curve(self, scores: list[Scores], seconds: float) -> None:
        before = self.curve[-1].processor_seconds if self.curve else 0
        means = (round(statistics.fmean(c), 6) for c in zip(*map(astuple, scores), strict=True))
        self.curve.append(CurvePoint(self.played, round(before + seconds, 1), *means))

    def _new_shape(self) -> Shape:
        start, width = self._request.start, self._request.width
        shape = Shape.of_width(width or DEFAULT_WIDTH) if start is None else shape_of(start)
        if width not in (None, shape.widths[0]):
            raise InvalidArgumentError(f"those weights have width {shape.widths[0]}, not {width}")
        if not self._request.buckets or shape.pip_bounds:
            return shape
        if shape.inputs != SIDE_INPUTS:
            raise InvalidArgumentError("weights of format 1 cannot have --buckets")
        return replace(shape, pip_bounds=_PIP_BOUNDS[self._request.game])

    def _make_trainer(self, shape: Shape, unasked_rate: float, *, walls: bool) -> None:
        request = self._request
        rate = request.rate or unasked_rate
        plan = Plan(request.game, request.games, request.seed, shape, rate, walls)
        labels = read_labels(request.labels, Rules(request.game)) if request.labels else None
        self._trainer = Trainer(plan, self._threads, request.teacher, labels)

    def _options(self) -> dict[str, Any]:
        plan = self._trainer.plan
        width = plan.shape.widths[0]
        options = {"game": plan.game, "games": plan.games, "seed": plan.seed, "width": width}
        is_unasked = plan.rate == 1 and not self._began_with_weights
        return options | ({} if is_unasked else {"rate": plan.rate})

    def _command(self) -> str:
        command = "nardy train " + " ".join(f"--{k} {v}" for k, v in self._options().items())
        command += " --buckets" * bool(self._trainer.plan.shape.pip_bounds)
        command += " --walls" * self._trainer.plan.walls
        command += " --labels FILE" * bool(self._request.labels)
        command += " --weights PREVIOUS" * self._began_with_weights
        if teacher := self._request.teacher:
            command += f" --teacher {teacher.digest[:12]}"
        return f"{self._origin}; {command}" if self._origin else command

    def _save(self) -> None:
        teacher, walls = self._request.teacher, self._trainer.plan.walls
        header = {
            "plan": {**self._options(), "teacher": teacher and teacher.digest, "walls": walls},
            "shape": asdict(self._trainer.plan.shape),
            "labelled": self._request.labels is not None,
            "origin": self._origin,
            "began_with_weights": self._began_with_weights,
            "curve": [astuple(point) for point in self.curve],
        }
        state = {name: tensor.numpy() for name, tensor in self._trainer.state_dict().items()}
        tensor_file.write(self._state_path, _STATE, _STATE_FORMAT, header, state)
        snapshot = {k: _compact(v) for k, v in state.items() if k.startswith("averaged.")}
        snapshot |= {name: state[name] for name in ("played", "experience")}
        tensor_file.write(self._snapshot_path, _SNAPSHOT, _SNAPSHOT_FORMAT, header, snapshot)
        self._save_curve_and_weights()

    def _save_curve_and_weights(self) -> None:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            [[f.name for f in fields(CurvePoint)], *map(astuple, self.curve)]
        )
        atomic_write(self.curve_path, text.getvalue())
        self._trainer.network(self._command()).save(self.weights_path)

    def _resume(self, path: Path, kind: str, newest_format: int) -> None:
        header, stored = tensor_file.read(path, kind, newest_format)
        try:
            self._check_same_run(path, header)
            is_whole = kind == _STATE and header["format"] == _STATE_FORMAT
            if kind == _STATE and not is_whole:
                header, stored = snapshot_of_first_state(header, stored)
            plan, shape = header["plan"], header["shape"]
            lists = {name: tuple(shape[name]) for name in ("widths", "pip_bounds")}
            self._make_trainer(
                Shape(**shape | lists), plan.get("rate", 1.0), walls=plan.get("walls", False)
            )
            state = {name: torch.tensor(values) for name, values in stored.items()}
            if is_whole:
                self._trainer.load_state_dict(state)
            else:
                self._trainer.load_snapshot(state)
            if self._request.start and self._origin != header["origin"]:
                unused = f"{path} goes on from its own weights: --weights only begin a new run"
                warnings.warn(unused, NardyWarning, stacklevel=1)
            self._origin = header["origin"]
            self._began_with_weights = header.get("began_with_weights", bool(self._origin))
            self.curve = [CurvePoint(*row) for row in header["curve"]]
        except (KeyError, TypeError, RuntimeError) as error:
            raise WeightsError(f"{path}: damaged: {error}") from error

    def _check_same_run(self, path: Path, header: dict[str, Any]) -> None:
        request, stored = self._request, header["plan"]

        def refuse(run: str, remedy: str) -> NoReturn:
            advice = f"{remedy}, or train into another folder"
            raise InvalidArgumentError(f"{path} belongs to a run {run}: {advice}")

        if request.buckets and not header.get("shape", {}).get("pip_bounds"):
            refuse("without --buckets", "leave that out")
        if request.walls and not stored.get("walls"):
            refuse("without --walls", "leave that out")
        for option in ("game", "seed", "width"):
            if getattr(request, option) not in (None, stored[option]):
                refuse(f"with --{option} {stored[option]}", "give that")
        if header.get("labelled") and request.labels is None:
            refuse("with --labels", "give them")
        if stored.get("teacher") != (request.teacher and request.teacher.digest):
            refuse("with another --teacher, or with none", "give the same")
