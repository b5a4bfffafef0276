"""The options of the commands that search or roll out."""

from dataclasses import dataclass
from typing import Annotated, Any

import typer

from nardy._cli.options.common import ThreadsOption, WeightsOption, count
from nardy._cli.options.groups import given_options
from nardy._rollouts.settings import Settings, Task

PolicyOption = Annotated[
    str,
    typer.Option(metavar="network|greedy|random", help="Who plays. Random play always rolls out."),
]


@dataclass(frozen=True)
class EngineOptions:
    """Named as the keywords of `rollout`, `analyse` and `analyse_cube`."""

    depth: Annotated[
        int | None,
        typer.Option(
            metavar="0-3", help="Rolls to look ahead. [default: 0 in trials, else by effort]"
        ),
    ] = None
    trials: Annotated[
        int | None, typer.Option(metavar="N", parser=count, help="Roll out this many games.")
    ] = None
    target_stderr: Annotated[
        float | None,
        typer.Option(metavar="ERROR", help="Roll out until the standard error is this small."),
    ] = None
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the dice of the trials.")] = 0
    variance_reduction: Annotated[
        bool | None,
        typer.Option(
            "--variance-reduction/--no-variance-reduction",
            help="Subtract each roll's luck. [default: on for the network]",
            show_default=False,
        ),
    ] = None
    truncate: Annotated[
        int | None, typer.Option(metavar="TURNS", help="Evaluate each trial after this many turns.")
    ] = None
    weights: WeightsOption = None
    threads: ThreadsOption = None

    def keywords(self) -> dict[str, Any]:
        return given_options(self)

    def settings(self, task: Task, **more: Any) -> Settings:
        return Settings.of(task, self.keywords() | more)
