"""`nardy analyse`."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from nardy._analysis.json_forms import analysis_form
from nardy._analysis.moves import RankedMove, analyse
from nardy._board.reading import is_dice, parse_dice
from nardy._cli.options.common import DiceArgument, EffortOption, JsonOption, RuleOptions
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
    dice: DiceArgument = None,
    *,
    effort: EffortOption = None,
    engine: EngineOptions,
    filter: Annotated[
        str | None,
        typer.Option(metavar="normal|wide|none", help="How many moves go deeper; none takes all."),
    ] = None,
    include: Annotated[
        list[str] | None,
        typer.Option(metavar="MOVE", help="Judge this move in full, however bad it looks."),
    ] = None,
    policy: PolicyOption = "network",
    contenders: Annotated[
        int | None, typer.Option(metavar="N", help="Roll out the best N. [default: the close ones]")
    ] = None,
    drop_beaten: Annotated[
        bool | None,
        typer.Option(
            "--drop-beaten/--keep-beaten",
            help="Stop rolling out clearly beaten moves. [default: on for the network]",
            show_default=False,
        ),
    ] = None,
    files: FileOptions,
    job: JobOptions,
    json: JsonOption = False,
    stakes: StakesOptions,
    rules: RuleOptions,
) -> None:
    """Rank every legal move of a roll, by search or, with --trials, by rollouts.

    Example: nardy analyse "24:13 18 13 vs 24:14 17" 43 --trials 1296
    """
    options: dict[str, Any] = {"effort": effort, "filter": filter, "policy": policy}
    options.update(contenders=contenders, drop_beaten=drop_beaten)
    if files.given:
        if files.input and dice is None and position is not None and is_dice(position):
            position, dice = None, position
        typed, included = None if dice is None else parse_dice(dice), tuple(include or ())
        settings, where = (
            engine.settings("analyse", **options),
            (rules, stakes, job, engine.threads),
        )
        files.judge(position, settings, *where, as_json=json, roll=typed, included=included)
        return
    given = load_position(required(position), rules)
    roll, played_for = given.roll(dice), stakes.resolve(given.stakes)
    options["include"] = [given.position.parse_move(text, roll) for text in include or ()]
    options.update(engine.keywords())
    with job.keywords() as keywords, progress_bar("rolling out") as progress:
        ranked = analyse(
            given.position, roll, stakes=played_for, progress=progress, **options, **keywords
        )
    if json:
        print_json(analysis_form(given.position, roll, played_for, ranked))
        return
    print(given.position.diagram())
    if not ranked:
        print("\nThe game is over.")
        return
    print(f"\nX to play {roll[0]}-{roll[1]}; {describe_stakes(played_for)}\n")
    _print_moves(ranked)


def _print_moves(ranked: Sequence[RankedMove]) -> None:
    rows = [
        {
            "#": f"{number}{'?' * each.in_doubt}",
            "move": str(each.move),
            "equity": with_error(f"{each.equity:+.4f}", each.stderr, each.uncertainty),
            "loss": _loss(each) if number > 1 else "",
            **chance_columns(each, each.move.position.rules),
            "judged by": _method(each),
        }
        for number, each in enumerate(ranked, 1)
    ]
    print_table(list(rows[0]), (list(row.values()) for row in rows), left=(0, 1, 2, 3))
    if ranked[0].in_doubt:
        print("\nIn doubt: any move with a ? may be the best. More --trials would tell.")


def _loss(move: RankedMove) -> str:
    return with_error(f"{move.loss:.4f}", move.loss_stderr, move.loss_uncertainty)


def _method(move: RankedMove) -> str:
    searched = [f"depth {move.depth}"] * (move.uncertainty is not None or not move.trials)
    return ", ".join(searched + [f"{move.trials:,} trials"] * (move.trials > 0))
