"""`nardy evaluate`."""

from nardy._analysis.evaluation import evaluate
from nardy._analysis.json_forms import worth_form
from nardy._cli.options.common import (
    DepthOption,
    JsonOption,
    RuleOptions,
    ThreadsOption,
    WeightsOption,
)
from nardy._cli.options.engine import EngineOptions
from nardy._cli.options.files import FileOptions, OptionalPosition, required
from nardy._cli.options.groups import with_option_groups
from nardy._cli.options.jobs import JobOptions
from nardy._cli.options.stakes import StakesOptions
from nardy._cli.output import print_json, print_table
from nardy._cli.positions import load_position
from nardy._cli.results import chance_columns, describe_stakes


@with_option_groups
def command(
    position: OptionalPosition = None,
    *,
    depth: DepthOption = 0,
    weights: WeightsOption = None,
    threads: ThreadsOption = None,
    files: FileOptions,
    json: JsonOption = False,
    stakes: StakesOptions,
    rules: RuleOptions,
) -> None:
    """Say what a position is worth to the side on roll, before the roll."""
    if files.given:
        settings = EngineOptions(depth=depth, weights=weights).settings("evaluate")
        files.judge(position, settings, rules, stakes, JobOptions(), threads, as_json=json)
        return
    given = load_position(required(position), rules)
    played_for = stakes.resolve(given.stakes)
    result = evaluate(
        given.position, depth=depth, stakes=played_for, weights=weights, threads=threads
    )
    if json:
        print_json(worth_form(given.position, played_for, result))
        return
    print(given.position.diagram())
    print(f"\nX on roll; {describe_stakes(played_for)}; depth {depth}\n")
    row = {"equity": f"{result.equity:+.4f}", **chance_columns(result, given.position.rules)}
    print_table(list(row), [list(row.values())])
