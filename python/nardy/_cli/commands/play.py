"""`nardy play`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, cast

import typer

from nardy import _core
from nardy._cli.matches import load_match
from nardy._cli.options.common import DepthOption, LevelOption, RuleOptions, WeightsOption
from nardy._cli.options.groups import with_option_groups
from nardy._cli.output import complain
from nardy._cli.terminal_game import TerminalGame
from nardy._match_files.reading import read_match
from nardy._networks.network import network_for
from nardy._networks.player import MAX_DEPTH, Player
from nardy._play.opponent import Opponent
from nardy._records import Match
from nardy._records.game import Opening
from nardy._rules.rules import Rules
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError, NardyError
from nardy._support.files import holds_data, real_path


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
        match = _resumed(
            resume, rules, in_place=save is None or real_path(save) == real_path(resume)
        )
    adviser = Opponent(Player(depth=depth, weights=network_for(match.rules.game, weights)))
    opponent = adviser if level is None else Opponent(Player(level=level))
    TerminalGame(match, opponent, adviser, own_dice=own_dice, path=save or resume).run()


def _resumed(path: Path, rules: RuleOptions, *, in_place: bool) -> Match:
    match = load_match(path, rules)
    if match.over:
        raise InvalidArgumentError(f"the match in {path} is over")
    own = (_rules_of(path) if rules.given else None) or match.rules
    if in_place and own.game != match.rules.game:
        raise InvalidArgumentError(
            f"{path} is a record of {own._facts.title}: "
            "leave out --game, or name a new file with --save"
        )
    if in_place and any(game.ending == "broken_off" for game in match.games):
        raise InvalidArgumentError(
            f"rewriting {path} would lose the plays that cannot be followed: "
            "name a new file with --save"
        )
    if own != match.rules:
        complain(f"{path}: its rules were '{own}', and are '{match.rules}' from now on")
    return match


def _rules_of(path: Path) -> Rules | None:
    """Those under which the record reads without a fault, when no option is given."""
    with suppress(NardyError):
        if not (match := read_match(path)).warnings:
            return match.rules
    return None
