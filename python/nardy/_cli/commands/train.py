"""`nardy train`."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nardy._cli.options.common import ForceOption, JsonOption, ThreadsOption
from nardy._cli.output import print_json, progress_bar
from nardy._rules.rules import Rules
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError, NardyError
from nardy._support.lock import locked
from nardy._support.threads import thread_count

if TYPE_CHECKING:
    from nardy._train.run import CurvePoint

_HIGHEST_RATE = 4
_CURVE_ROWS = 12
_CURVE_WIDTH = 40


def command(
    *,
    game: Annotated[
        str | None, typer.Option(metavar="long|backgammon", help="[default: long]")
    ] = None,
    games: Annotated[int, typer.Option(metavar="N", help="Self-play games in all.")] = 500_000,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="[default: runs/GAME]"),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N")] = 1,
    width: Annotated[
        int | None,
        typer.Option(metavar="N", help="Of the first layer, a multiple of 128. [default: 256]"),
    ] = None,
    buckets: Annotated[
        bool,
        typer.Option("--buckets", help="Give each stage of the game layers of its own."),
    ] = False,
    walls: Annotated[
        bool,
        typer.Option("--walls", help="Play mostly short games that begin at blocks or primes."),
    ] = False,
    weights: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|default|large", help="Start from these weights, not from nothing."
        ),
    ] = None,
    teacher: Annotated[
        str | None,
        typer.Option(metavar="FILE|large", help="Learn this network's values, not by self-play."),
    ] = None,
    labels: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Learn also from the boards and chances of this .npz."),
    ] = None,
    rate: Annotated[
        float | None,
        typer.Option(
            metavar="X", help="Scales the learning rate. [default: 1, or 0.3 with --weights]"
        ),
    ] = None,
    force: ForceOption = False,
    threads: ThreadsOption = None,
    json: JsonOption = False,
) -> None:
    """Train a network by self-play.

    Run it again to go on after a stop, or with more games.
    """
    if find_spec("torch") is None:
        raise NardyError("training needs PyTorch: install nardy with its 'train' extra")
    from nardy._networks.network import network_for
    from nardy._train.run import Request, TrainingRun

    if labels and game is None:
        raise InvalidArgumentError("--labels does not say its game: give --game long or backgammon")
    given: Any = game or "long"
    name = Rules(given).game
    start, taught_by = (
        None if option is None else network_for(name, None if option == "shipped" else option)
        for option in (weights, teacher)
    )
    request = Request(
        game=name,
        games=integer("games", games, 1, 10**10),
        seed=integer("seed", seed, 0, 2**63 - 1),
        width=None if width is None else integer("width", width, 128, 2048),
        start=start,
        teacher=taught_by,
        labels=labels,
        rate=rate,
        buckets=buckets,
        walls=walls,
    )
    if rate is not None and not 0 < rate <= _HIGHEST_RATE:
        raise InvalidArgumentError(
            f"the rate must be above 0 and at most {_HIGHEST_RATE}, not {rate}"
        )
    if labels and teacher:
        raise InvalidArgumentError("a student learns from its teacher alone: leave out --labels")
    if request.width and request.width % 128:
        raise InvalidArgumentError(f"the width must be a multiple of 128, not {width}")
    folder = output or Path("runs", name)
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / "state.safetensors", "run"):
        run = TrainingRun(folder, request, thread_count(threads), force=force)
        with progress_bar("training") as progress:
            run.finish(progress, report=(lambda point: None) if json else _print_point)
    if json:
        print_json({"weights": str(run.weights_path), "games": run.played, "curve": run.curve})
        return
    _print_curve(run.curve)
    print(f"\nThe weights are in {run.weights_path}, and the curve is in {run.curve_path}.")


def _print_point(point: "CurvePoint") -> None:
    print(
        f"{point.games:>11,} games  {point.processor_seconds / 60:6.1f} min  "
        f"equity error {point.equity_error:.4f}  pruning loss {point.sifter_loss:.4f}  "
        f"luck left {point.luck_left:.2f}",
        flush=True,
    )


def _print_curve(curve: Sequence["CurvePoint"]) -> None:
    shown = curve[::-1][:: max(len(curve) // _CURVE_ROWS, 1)][::-1]
    worst = max(point.equity_error for point in shown)
    print("\nEquity error on games not yet learned from:")
    for point in shown:
        bar = "#" * round(_CURVE_WIDTH * point.equity_error / worst)
        print(f"{point.games:>11,}  {point.equity_error:.4f}  {bar}")
