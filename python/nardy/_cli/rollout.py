"""`nardy rollout`."""

from dataclasses import asdict
from typing import Any

from nardy._cli._engine_options import EngineOptions, PolicyOption, StakesOptions
from nardy._cli._groups import with_option_groups
from nardy._cli._input import read_position
from nardy._cli._options import JsonOption, PositionArgument, RuleOptions, with_rule_options
from nardy._cli._output import print_json, print_table, progress_bar
from nardy._cli._results import chance_columns, describe_stakes, with_error
from nardy._rollout import rollout


@with_option_groups
@with_rule_options
def command(
    position: PositionArgument,
    *,
    engine: EngineOptions,
    policy: PolicyOption = "network",
    json: JsonOption = False,
    stakes: StakesOptions,
    rules: RuleOptions,
) -> None:
    """Play a position out many times, from before the roll. [default: 1296 trials]"""
    given = read_position(position, rules)
    played_for = stakes.resolve(given.stakes)
    options: dict[str, Any] = {"policy": policy, **engine.keywords()}
    with progress_bar("rolling out") as progress:
        result = rollout(given.position, stakes=played_for, progress=progress, **options)
    if json:
        print_json({"position": given.position, "stakes": played_for, **asdict(result)})
        return
    print(given.position.diagram())
    print(f"\nX on roll; {describe_stakes(played_for)}; {policy} policy\n")
    row = {
        "equity": with_error(f"{result.equity:+.4f}", result.stderr),
        **chance_columns(result, given.position.rules),
        "trials": f"{result.trials:,}",
    }
    print_table(list(row), [list(row.values())])
