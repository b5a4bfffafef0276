"""`nardy duel`."""

from pathlib import Path
from random import Random
from typing import Annotated, Any, get_args

import typer

from nardy._analysis.duel import duel
from nardy._analysis.json_forms import result_fields
from nardy._cli.options.common import ForceOption, JsonOption, RuleOptions, ThreadsOption, count
from nardy._cli.options.groups import given_options, with_option_groups
from nardy._cli.options.jobs import JobOptions
from nardy._cli.output import print_json, progress_bar
from nardy._match_files.reading import read_match
from nardy._match_files.writing import match_format, match_text
from nardy._networks.network import ShippedName, network_for
from nardy._networks.player import Player
from nardy._play.autoplay import Strategy, play_match
from nardy._play.opponent import Opponent
from nardy._records import Match
from nardy._rules.rules import Rules
from nardy._support.errors import InvalidArgumentError, ParseError
from nardy._support.files import atomic_write, printable
from nardy._support.outputs import check_output, holds

_PLAYER_HELP = (
    "network, large, v1, greedy, random or a weights file, "
    "with a depth if wanted (network:1); or level:1 to level:5."
)


@with_option_groups
def command(
    first: Annotated[str, typer.Argument(metavar="FIRST", help=_PLAYER_HELP)] = "network",
    second: Annotated[str, typer.Argument(metavar="SECOND", help="Likewise.")] = "greedy",
    *,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", parser=count, help="Games to measure. [default: 2000; with --save, none]"
        ),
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
    match_length: Annotated[
        int | None, typer.Option(metavar="N", help="Of the saved match. [default: 7]")
    ] = None,
    force: ForceOption = False,
    threads: ThreadsOption = None,
    job: JobOptions,
    json: JsonOption = False,
    rules: RuleOptions,
) -> None:
    """Measure one player against another, on mirrored dice with the luck removed."""
    game, names = rules.resolve(), (first, second)
    one, other = (_parse_player(name, game) for name in names)
    report: dict[str, Any] = {"players": names, "rules": game}
    lines = []
    length = 7 if match_length is None else match_length
    if save is None and match_length is not None:
        raise InvalidArgumentError("--match-length needs --save: a duel's games have no cube")
    if save is not None and games is None and given_options(job):
        raise InvalidArgumentError("--checkpoint and --scheduler apply to --games, not to --save")
    if save is not None:
        if length < 1:
            raise InvalidArgumentError(f"--match-length must be 1 or more, not {length}")
        first_label, second_label = (f"{Path(name).name} ({n})" for n, name in enumerate(names, 1))
        match = Match(length, players=(first_label, second_label), rules=game, seed=seed)
        form = match_format(save)
        check_output(save, lambda path: read_match(path).players == match.players, force=force)
        play_match(match, [_strategy(player, seed, threads) for player in (one, other)])
        # Only its plays tell this match from another between the same players.
        record = match_text(match, form).encode(errors="replace")
        check_output(save, lambda path: holds(path, record), force=force)
        atomic_write(save, record)
    if save is None or games is not None:
        with job.keywords() as run_options, progress_bar("playing") as progress:
            result = duel(
                one,
                other,
                game,
                games=2000 if games is None else games,
                seed=seed,
                variance_reduction=variance_reduction,
                threads=threads,
                progress=progress,
                **run_options,
            )
        report |= result_fields(result)
        report |= {} if report["stderr"] is not None else {"interval": None}
        low, high = result.interval
        lines += [
            f"{first} against {second}, {result.games:,} games; rules: {game}",
            f"{result.points:+.4f} points a game (95% interval {low:+.4f} to {high:+.4f})",
            f"{result.win:.2%} of games won{', with the luck removed' * variance_reduction}",
        ]
    if save is not None:
        report |= {"saved": str(save), "score": match.score}
        lines.append(
            f"Saved a match to {save}: {first} {match.score[0]}, {second} {match.score[1]}."
        )
    if json:
        print_json(report)
    else:
        print("\n".join(map(printable, lines)))


def _parse_player(text: str, rules: Rules) -> Player:
    name, colon, depth = text.rpartition(":")
    if not (colon and depth.isascii() and depth.isdigit() and len(depth) < 4):
        name, depth = text, "0"
    policy: Any = name
    if name in ("network", "greedy", "random"):
        return Player(policy=policy, depth=int(depth))
    if name == "level":
        return Player(level=int(depth))
    if name not in get_args(ShippedName) and not Path(name).exists():
        raise ParseError(
            f"{text!r} is no player and no file: give {_PLAYER_HELP.removesuffix('.')}"
        )
    return Player(depth=int(depth), weights=network_for(rules.game, name))


def _strategy(player: Player, seed: int, threads: int | None) -> Strategy | Opponent:
    if player.policy != "random":
        return Opponent(player, threads)
    random = Random(seed)
    return Strategy(lambda position, dice, _: random.choice(position.legal_moves(dice)))
