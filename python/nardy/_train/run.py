"""A training run in a folder: its state, its weights so far and its learning curve."""

import csv
import io
import statistics
import time
from collections.abc import Callable
from dataclasses import asdict, astuple, dataclass, fields
from pathlib import Path

import torch

from nardy._networks import tensor_file
from nardy._networks.network import Network
from nardy._support.errors import InvalidArgumentError, WeightsError
from nardy._support.files import atomic_write
from nardy._train.trainer import Plan, Scores, Trainer

_KIND = "training state"
_FORMAT = 1
_SECONDS_BETWEEN_SAVES = 60


@dataclass(frozen=True)
class CurvePoint:
    games: int
    processor_seconds: float
    equity_error: float
    sifter_loss: float


class Run:
    """Starts a run in `folder`, or takes up the one that is there."""

    def __init__(self, folder: Path, plan: Plan, start: Network | None, threads: int) -> None:
        torch.set_num_threads(threads)
        self.weights_path = folder / f"{plan.game}.safetensors"
        self.curve_path = folder / "curve.csv"
        self.curve: list[CurvePoint] = []
        self._state_path = folder / "state.safetensors"
        self._trainer = Trainer(plan, threads)
        self._origin = str(start.training.get("command", start.digest)) if start else ""
        if self._state_path.exists():
            self._resume(plan)
        elif self.weights_path.exists():
            raise InvalidArgumentError(
                f"{self.weights_path} would be overwritten: train into another folder"
            )
        else:
            folder.mkdir(parents=True, exist_ok=True)
            self._trainer.start_from(start)

    @property
    def played(self) -> int:
        return int(self._trainer.played)

    def finish(
        self, progress: Callable[[int, int], None], report: Callable[[CurvePoint], None]
    ) -> None:
        """Train to the end, saving every minute and on Ctrl-C."""
        games = self._trainer.plan.games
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

    def _extend_curve(self, scores: list[Scores], seconds: float) -> None:
        before = self.curve[-1].processor_seconds if self.curve else 0
        means = (round(statistics.fmean(c), 6) for c in zip(*map(astuple, scores), strict=True))
        self.curve.append(CurvePoint(self.played, round(before + seconds, 1), *means))

    def _command(self) -> str:
        options = " ".join(f"--{k} {v}" for k, v in asdict(self._trainer.plan).items())
        if self._origin:
            return f"{self._origin}; nardy train {options} --weights PREVIOUS"
        return f"nardy train {options}"

    def _save(self) -> None:
        rows = [astuple(point) for point in self.curve]
        header = {"plan": asdict(self._trainer.plan), "origin": self._origin, "curve": rows}
        state = {name: tensor.numpy() for name, tensor in self._trainer.state_dict().items()}
        tensor_file.write(self._state_path, _KIND, _FORMAT, header, state)
        self._trainer.network(self._command()).save(self.weights_path)
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            [[f.name for f in fields(CurvePoint)], *rows]
        )
        atomic_write(self.curve_path, text.getvalue())

    def _resume(self, plan: Plan) -> None:
        header, state = tensor_file.read(self._state_path, _KIND, _FORMAT)
        try:
            for option in ("game", "seed", "width"):
                if (was := header["plan"][option]) != getattr(plan, option):
                    raise InvalidArgumentError(
                        f"{self._state_path} belongs to a run with --{option} {was}: "
                        "give that, or train into another folder"
                    )
            self._trainer.load_state_dict({k: torch.tensor(v) for k, v in state.items()})
            self._origin = header["origin"]
            self.curve = [CurvePoint(*row) for row in header["curve"]]
        except (KeyError, TypeError, RuntimeError) as error:
            raise WeightsError(f"{self._state_path}: damaged: {error}") from error
