"""`nardy cube`."""

from dataclasses import replace
from typing import Any

from nardy._analysis.cube import CubeAnalysis, analyse_cube
from nardy._analysis.json_forms import worth_form
from nardy._cli.options.common import EffortOption, JsonOption, RuleOptions
from nardy._cli.options.engine import EngineOptions
from nardy._cli.options.files import FileOptions, OptionalPosition, required
from nardy._cli.options.groups import with_option_groups
from nardy._cli.options.jobs import JobOptions
from nardy._cli.options.stakes import StakesOptions
from nardy._cli.output import print_json, print_table, progress_bar
from nardy._cli.positions import load_position
from nardy._cli.results import chance_columns, describe_stakes, with_error
from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError


@with_option_groups
def command(
    position: OptionalPosition = None,
    *,
    effort: EffortOption = None,
    engine: EngineOptions,
    files: FileOptions,
    job: JobOptions,
    json: JsonOption = False,
    stakes: StakesOptions,
    rules: RuleOptions,
) -> None:
    """Say whether to double and whether to take, by search or, with --trials, by rollouts."""
    if stakes.cubeful is False:
        raise InvalidArgumentError("a cube decision needs a cube: leave out --cubeless")
    stakes = replace(stakes, cubeful=True)
    if files.given:
        settings = engine.settings("cube", effort=effort)
        files.judge(position, settings, rules, stakes, job, engine.threads, as_json=json)
        return
    given = load_position(required(position), rules)
    played_for = stakes.resolve(given.stakes) or Stakes()
    options: dict[str, Any] = {"effort": effort, **engine.keywords()}
    with job.keywords() as keywords, progress_bar("rolling out") as progress:
        cube = analyse_cube(given.position, played_for, progress=progress, **options, **keywords)
    if json:
        print_json(worth_form(given.position, played_for, cube))
        return
    print(given.position.diagram())
    print(f"\nX on roll; {describe_stakes(played_for)}\n")
    chances = chance_columns(cube.evaluation, given.position.rules)
    print_table(list(chances), [list(chances.values())], left=())
    print()
    hold = with_error(f"{cube.no_double:+.4f}", cube.no_double_stderr, cube.uncertainty)
    actions = [("no double", hold)]
    if cube.available:
        take = with_error(f"{cube.double_take:+.4f}", cube.double_take_stderr, cube.uncertainty)
        actions += [
            (f"double, {'beaver' if cube.should_beaver else 'take'}", take),
            ("double, pass", f"{cube.double_pass:+.4f}"),
        ]
    print_table(("action", "equity"), actions, left=(0, 1))
    print(f"\n{_verdict(cube)}")
    if cube.in_doubt:
        print("In doubt: it is too close to be sure of. More --trials would tell.")


def _verdict(cube: CubeAnalysis) -> str:
    if not cube.available:
        return "X may not double."
    action = (
        "Double" if cube.should_double else "Too good to double" if cube.too_good else "No double"
    )
    reply = "beaver" if cube.should_beaver else "take" if cube.should_take else "pass"
    return f"{action}, {reply}."
