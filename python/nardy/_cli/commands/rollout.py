"""`nardy rollout`."""

from typing import Annotated, Any

import typer

from nardy._analysis.json_forms import worth_form
from nardy._analysis.rollout import rollout
from nardy._cli.options.common import JsonOption, RuleOptions
from nardy._cli.options.engine import EngineOptions, PolicyOption
from nardy._cli.options.files import FileOptions, OptionalPosition, required
from nardy._cli.options.groups import with_option_groups
from nardy._cli.options.jobs import JobOptions
from nardy._cli.options.stakes import StakesOptions
from nardy._cli.output import print_json, print_table, progress_bar
from nardy._cli.positions import load_position
from nardy._cli.results import chance_columns, describe_stakes, with_error


@with_option_groups
def command(
    position: OptionalPosition = None,
    *,
    engine: EngineOptions,
    policy: PolicyOption = "network",
    opening: Annotated[
        str | None,
        typer.Option(
            metavar="reroll|both_dice",
            help="Begin as a game does: with no cube turn, and with both_dice no double roll.",
        ),
    ] = None,
    files: FileOptions,
    shared_dice: Annotated[
        bool,
        typer.Option(
            "--shared-dice/--own-dice", help="Whether the rows of --input get the same rolls."
        ),
    ] = True,
    job: JobOptions,
    json: JsonOption = False,
    stakes: StakesOptions,
    rules: RuleOptions,
) -> None:
    """Play a position out many times, from before the roll.

    It plays 1,296 trials unless given --trials or --target-stderr.
    """
    options: dict[str, Any] = {"policy": policy, "opening": opening, **engine.keywords()}
    if files.given:
        settings = engine.settings("rollout", **options, shared_dice=shared_dice)
        where = rules, stakes, job, engine.threads
        files.judge(position, settings, *where, as_json=json)
        return
    given = load_position(required(position), rules)
    played_for = stakes.resolve(given.stakes)
    with job.keywords() as keywords, progress_bar("rolling out") as progress:
        result = rollout(
            given.position, stakes=played_for, progress=progress, **options, **keywords
        )
    if json:
        print_json(worth_form(given.position, played_for, result))
        return
    print(given.position.diagram())
    print(f"\nX on roll; {describe_stakes(played_for)}; {policy} policy\n")
    row = {
        "equity": with_error(f"{result.equity:+.4f}", result.stderr),
        **chance_columns(result, given.position.rules),
        "trials": f"{result.trials:,}",
    }
    print_table(list(row), [list(row.values())])
