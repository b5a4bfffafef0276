"""`nardy duel`."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated, Any

import typer

from nardy._analysis.duel import Duel, duel
from nardy._analysis.json_forms import result_fields
from nardy._board.position import Position
from nardy._cli.options.common import ForceOption, JsonOption, RuleOptions, ThreadsOption, count
from nardy._cli.options.groups import given_options, with_option_groups
from nardy._cli.options.jobs import JobOptions
from nardy._cli.output import print_json, progress_bar
from nardy._match_files.reading import read_match
from nardy._match_files.writing import match_format, match_text
from nardy._networks.player import PLAYER_NAMES, Player, as_player
from nardy._play.autoplay import Strategy, play_match
from nardy._play.opponent import Opponent
from nardy._records import Match
from nardy._rules.rules import Rules
from nardy._rules.stakes import Stakes, stakes_text
from nardy._support.errors import InvalidArgumentError, PlayerError
from nardy._support.files import atomic_write, printable
from nardy._support.outputs import check_output, holds


@with_option_groups
def command(
    first: Annotated[str, typer.Argument(metavar="FIRST", help=f"{PLAYER_NAMES}.")] = "network",
    second: Annotated[str, typer.Argument(metavar="SECOND", help="Likewise.")] = "greedy",
    *,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            parser=count,
            help="Games or matches to measure. "
            "[default: 2000 games or 200 matches, or as --sprt needs; with --save, none]",
        ),
    ] = None,
    cubeful: Annotated[bool, typer.Option("--cubeful", help="Play with the cube.")] = False,
    match_length: Annotated[
        int | None,
        typer.Option(metavar="N", help="Play whole matches. [default: none; of --save, 7]"),
    ] = None,
    jacoby: Annotated[
        bool, typer.Option("--jacoby", help="Gammons count only after a double.")
    ] = False,
    beavers: Annotated[bool, typer.Option("--beavers", help="Beavers are allowed.")] = False,
    cube_limit: Annotated[
        int | None,
        typer.Option(metavar="N", help="The cube's highest value; 1 is matches without the cube."),
    ] = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="LOW HIGH", help="Stop once one of these two leads is accepted."),
    ] = None,
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="For one decision of an engine. [default: 60]"),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the dice.")] = 0,
    variance_reduction: Annotated[
        bool,
        typer.Option("--variance-reduction/--no-variance-reduction", help="Subtract the luck."),
    ] = True,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Play one match with the cube, and save it for review."),
    ] = None,
    force: ForceOption = False,
    threads: ThreadsOption = None,
    job: JobOptions,
    json: JsonOption = False,
    rules: RuleOptions,
) -> None:
    """Measure one player against another, on mirrored dice with the luck removed."""
    game, names = rules.resolve(), (first, second)
    one, other = (_player(name, game, timeout) for name in names)
    report: dict[str, Any] = {"players": names, "rules": game}
    lines = []
    length = 7 if match_length is None else match_length
    if length < 1:
        raise InvalidArgumentError(f"--match-length must be 1 or more, not {length}")
    # Beside --save, a length alone is that of the saved match.
    stakes = None
    if cubeful or jacoby or beavers or cube_limit is not None or (match_length and save is None):
        stakes = Stakes(
            match_length=match_length or 0, jacoby=jacoby, beavers=beavers, cube_limit=cube_limit
        )
    measures, failure = save is None or games is not None or sprt is not None, None
    if not measures and (jacoby or beavers):
        raise InvalidArgumentError("--jacoby and --beavers apply to --games, not to --save")
    if not measures and given_options(job):
        raise InvalidArgumentError("--checkpoint and --scheduler apply to --games, not to --save")
    if save is not None:
        first_label, second_label = (f"{Path(name).name} ({n})" for n, name in enumerate(names, 1))
        match = Match(
            length,
            players=(first_label, second_label),
            rules=game,
            cube_limit=cube_limit,
            seed=seed,
        )
        form = match_format(save)
        check_output(save, lambda path: read_match(path).players == match.players, force=force)
        play_match(match, [_strategy(player, seed, threads) for player in (one, other)])
        # Only its plays tell this match from another between the same players.
        record = match_text(match, form).encode(errors="replace")
        check_output(save, lambda path: holds(path, record), force=force)
        atomic_write(save, record)
    if measures:
        try:
            with job.keywords() as run_options, progress_bar("playing") as progress:
                result = duel(
                    one,
                    other,
                    game,
                    games=games,
                    stakes=stakes,
                    sprt=sprt,
                    seed=seed,
                    variance_reduction=variance_reduction,
                    threads=threads,
                    progress=progress,
                    **run_options,
                )
        except PlayerError as error:
            if error.duel is None:
                raise
            result, failure = error.duel, error
        report |= {"stakes": stakes, **result_fields(result)}
        report |= {} if report["stderr"] is not None else {"interval": None}
        lines += _lines(result, names, game, stakes, variance_reduction)
        lines += [_verdict(result, *sprt)] if sprt else []
    if save is not None:
        report |= {"saved": str(save), "score": match.score}
        lines.append(
            f"Saved a match to {save}: {first} {match.score[0]}, {second} {match.score[1]}."
        )
    if json:
        print_json(report)
    else:
        print("\n".join(map(printable, lines)))
    if failure:
        raise failure


def _player(name: str, rules: Rules, timeout: float | None) -> Player:
    player = as_player("a player", name, rules)
    return replace(player, timeout=timeout) if player.engine and timeout is not None else player


def _lines(
    result: Duel, names: tuple[str, str], rules: Rules, stakes: Stakes | None, luckless: bool
) -> list[str]:
    is_match, (low, high) = bool(stakes and stakes.match_length), result.interval
    unit, units = ("match", "matches") if is_match else ("game", "games")
    terms = f"rules: {rules}" + (f"; stakes: {stakes_text(stakes)}" if stakes else "")
    return [
        f"{names[0]} against {names[1]}, {result.games:,} {units}; {terms}",
        f"{result.points:+.4f} points a {unit} (95% interval {low:+.4f} to {high:+.4f})",
        f"{result.win:.2%} of {units} won{', with the luck removed' * luckless}",
    ]


def _verdict(result: Duel, low: float, high: float) -> str:
    if result.accepted is None:
        return f"The test has accepted neither a lead of {low:+g} nor one of {high:+g}."
    accepted, other = (high, low) if result.accepted == "high" else (low, high)
    return f"The test accepts a lead of {accepted:+g} over one of {other:+g}."


def _strategy(player: Player, seed: int, threads: int | None) -> Strategy | Opponent:
    if player.policy == "random":
        random = Random(seed)
        return Strategy(lambda position, dice, _: random.choice(position.legal_moves(dice)))
    if not player.engine:
        return Opponent(player, threads)

    def cube_action(position: Position, stakes: Stakes, doubled: bool = True) -> Any:
        return player._native(position.rules).cube_action(position._native, stakes._native, doubled)

    return Strategy(
        lambda position, dice, stakes: player.choose(position, dice, stakes=stakes),
        lambda position, stakes: cube_action(position, stakes, doubled=False) == "double",
        cube_action,
    )
