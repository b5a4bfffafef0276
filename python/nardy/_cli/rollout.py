"""`nardy rollout`."""

from typing import Any

from nardy._cli._engine_options import EngineOptions, PolicyOption
from nardy._cli._file_options import FileOptions, OptionalPosition, required
from nardy._cli._groups import with_option_groups
from nardy._cli._job_options import JobOptions
from nardy._cli._options import JsonOption, RuleOptions
from nardy._cli._output import print_json, print_table, progress_bar
from nardy._cli._results import chance_columns, describe_stakes, with_error
from nardy._cli._stakes_options import StakesOptions
from nardy._given import read_position
from nardy._json_forms import worth_form
from nardy._rollout import rollout


@with_option_groups
def command(
    position: OptionalPosition = None,
    *,
    engine: EngineOptions,
    policy: PolicyOption = "network",
    files: FileOptions,
    job: JobOptions,
    json: JsonOption = False,
    stakes: StakesOptions,
    rules: RuleOptions,
) -> None:
    """Play a position out many times, from before the roll.

    It plays 1,296 trials unless given --trials or --target-stderr.
    """
    options: dict[str, Any] = {"policy": policy, **engine.keywords()}
    if files.given:
        from nardy._cli._rows import Sheet, roll_out_rows

        with Sheet(files, position, rules, stakes, job, json) as sheet, job.keywords() as venue:
            roll_out_rows(sheet, **options, **venue)
        return
    given = read_position(required(position), rules.given)
    played_for = stakes.resolve(given.stakes)
    with job.keywords() as venue, progress_bar("rolling out") as progress:
        result = rollout(given.position, stakes=played_for, progress=progress, **options, **venue)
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
