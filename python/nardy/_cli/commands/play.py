"""`nardy play`."""

import os
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, cast

import typer

from nardy import _core
from nardy._cli.matches import load_match
from nardy._cli.options.common import (
    DepthOption,
    EncodingOption,
    LevelOption,
    RuleOptions,
    WeightsOption,
)
from nardy._cli.options.groups import with_option_groups
from nardy._cli.options.terms import TermsOptions
from nardy._cli.output import complain
from nardy._cli.terminal_game import TerminalGame
from nardy._match_files.reading import read_match, read_record, read_under
from nardy._match_files.terms import Terms
from nardy._match_files.writing import SUFFIXES, match_format, match_text
from nardy._networks.network import network_for
from nardy._networks.player import MAX_DEPTH, Player
from nardy._play.opponent import Opponent
from nardy._records import Match
from nardy._records.game import Opening
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError, NardyError
from nardy._support.files import holds_data, real_path
from nardy._support.text import decode_text


@with_option_groups
def command(
    *,
    length: Annotated[
        int, typer.Option("--match-length", metavar="N", help="Points to win; 0 is one money game.")
    ] = 0,
    depth: DepthOption = 2,
    level: LevelOption = None,
    weights: WeightsOption = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="Your name in the record.")] = "You",
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the record in this new .mat or .json file."),
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Go on with a saved record, as its first player."),
    ] = None,
    encoding: EncodingOption = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fix the dice.")] = None,
    own_dice: Annotated[bool, typer.Option("--own-dice", help="Type in every roll.")] = False,
    no_cube: Annotated[bool, typer.Option("--no-cube", help="Play without doubling.")] = False,
    jacoby: Annotated[bool, typer.Option("--jacoby", help="For money: the Jacoby rule.")] = False,
    beavers: Annotated[bool, typer.Option("--beavers", help="For money: allow beavers.")] = False,
    opening: Annotated[
        str | None,
        typer.Option(
            metavar="reroll|both_dice",
            help="Whether the starter rolls again or plays the opening throw. "
            "[default: reroll; both_dice in backgammon]",
        ),
    ] = None,
    rules: RuleOptions,
) -> None:
    """Play against the engine in the terminal, with hints and a saved record."""
    integer("--match-length", length, 0, _core.MOST_AWAY)
    integer("depth", depth, 0, MAX_DEPTH)
    if save is not None and save != resume and holds_data(save):
        raise InvalidArgumentError(f"{save} exists: use --resume to go on with it, or a new name")
    if resume is None:
        match = Match(
            length,
            players=(name, "nardy"),
            rules=rules.resolve(),
            opening=cast(Opening | None, opening),
            jacoby=jacoby and not no_cube,
            beavers=beavers and not no_cube,
            seed=seed,
            cube_limit=1 if no_cube else None,
        )
    elif length or jacoby or beavers or opening or no_cube or seed is not None:
        raise InvalidArgumentError("--resume takes the stakes from the record, and rolls new dice")
    else:
        match, save = _resumed(resume, save, rules, encoding)
    adviser = Opponent(Player(depth=depth, weights=network_for(match.rules.game, weights)))
    opponent = adviser if level is None else Opponent(Player(level=level))
    TerminalGame(match, opponent, adviser, own_dice=own_dice, path=save).run()


def _resumed(
    path: Path, save: Path | None, rules: RuleOptions, encoding: str | None
) -> tuple[Match, Path]:
    """The match, and a file to keep it in: `path` only if nardy would write all that it holds."""
    match = load_match(path, rules, TermsOptions(encoding=encoding))
    if match.over:
        raise InvalidArgumentError(f"the match in {path} is over")
    plain, is_own = match, False
    with suppress(NardyError):
        if rules.given:
            plain = read_match(path, encoding=encoding)
        held = decode_text(read_record(path), encoding)
        is_own = _lines(held) <= _lines(match_text(plain, match_format(path)))
    in_place = save is None or real_path(save) == real_path(path)
    if plain.rules != match.rules and not plain.warnings:
        if in_place and plain.rules.game != match.rules.game:
            raise InvalidArgumentError(
                f"{path} is a record of {plain.rules._facts.title}: "
                "leave out --game, or name a new file with --save"
            )
        complain(f"{path}: its rules were '{plain.rules}', and are '{match.rules}' from now on")
    if in_place and _breaks(match) > (_breaks(plain) if is_own else 0):
        raise InvalidArgumentError(
            f"going on with {path} would leave out the plays that cannot be followed: "
            "name a new file with --save"
        )
    if not match.cube_known:  # From here on it has one.
        match = read_under(path, rules.given, Terms(cube=True, encoding=encoding))
    if in_place and not is_own:
        save = _new_name(path)
        complain(f"{path} holds more than nardy writes, so the match goes on in {save}")
    return match, save or path


def _lines(text: str) -> Counter[str]:
    return Counter(filter(None, (line.rstrip(", ") for line in text.split("\n"))))


def _breaks(match: Match) -> int:
    return sum(game.ending == "broken_off" for game in match.games)


def _new_name(path: Path) -> Path:
    suffix = path.suffix if path.suffix.lower() in SUFFIXES else ".mat"
    names = (path.with_name(f"{path.stem}-{number}{suffix}") for number in count(2))
    return next(name for name in names if not os.path.lexists(name))
