"""`nardy bench`."""

import math
from itertools import product
from typing import Annotated

import typer

from nardy._cli.options.common import JsonOption, RuleOptions
from nardy._cli.options.groups import with_option_groups
from nardy._cli.output import print_json, print_table, progress_bar
from nardy._rules.rules import BACKGAMMON, LONG
from nardy._support.errors import InvalidArgumentError


@with_option_groups
def command(
    *,
    seconds: Annotated[
        float, typer.Option(metavar="S", help="Processor time for each measurement.")
    ] = 0.5,
    json: JsonOption = False,
    rules: RuleOptions,
) -> None:
    """Measure this machine's throughput on one core.

    Both games are measured unless --game or a rule option picks one.
    """
    from nardy._workloads import WORKLOADS, throughput

    if not 0 < seconds < math.inf:
        raise InvalidArgumentError(f"--seconds must be above 0, not {seconds}")
    cases = list(product([rules.resolve()] if rules.given else [LONG, BACKGAMMON], WORKLOADS))
    rows = []
    with progress_bar("Measuring") as progress:
        for done, (game, workload) in enumerate(cases):
            progress(done, len(cases))
            job = workload.prepare(game)
            job()  # Loads weights and builds tables.
            rows.append((game, workload.name, round(throughput(job, seconds)), workload.unit))
    if json:
        names = ("rules", "work", "per_second", "unit")
        print_json([dict(zip(names, row, strict=True)) for row in rows])
    else:
        shown = ((game, work, f"{rate:,}", unit) for game, work, rate, unit in rows)
        print_table(("rules", "work", "a second", "unit"), shown, left=(0, 1, 3))
