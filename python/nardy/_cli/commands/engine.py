"""`nardy engine`."""

import sys
from typing import Annotated

import typer

from nardy import _core
from nardy._cli.options.common import LevelOption, RuleOptions, ThreadsOption, WeightsOption
from nardy._cli.options.groups import with_option_groups
from nardy._networks.network import network_for, read_once
from nardy._protocols import gnubg, json_lines
from nardy._protocols.command import service
from nardy._protocols.lines import MAX_LINE_BYTES
from nardy._rules.rules import Rules
from nardy._support.errors import InvalidArgumentError

_STDIN, _STDOUT = 0, 1


@with_option_groups
def command(
    *,
    listen: Annotated[
        str | None,
        typer.Option(
            metavar="[HOST:]PORT",
            help="Be an external player of GNU Backgammon here. [default host: 127.0.0.1]",
        ),
    ] = None,
    depth: Annotated[
        int | None,
        typer.Option(metavar="0-3", help="Rolls to look ahead for moves and cubes. [default: 2]"),
    ] = None,
    level: LevelOption = None,
    weights: WeightsOption = None,
    threads: ThreadsOption = None,
    no_jacoby: Annotated[
        bool, typer.Option("--no-jacoby", help="With --listen: money play has no Jacoby rule.")
    ] = False,
    no_beavers: Annotated[
        bool, typer.Option("--no-beavers", help="With --listen: money play has no beavers.")
    ] = False,
    rules: RuleOptions,
) -> None:
    """Serve other programs: JSON lines on standard input and output, or gnubg's protocol on TCP.

    Try: echo '{"command": "analyse", "position": "start", "dice": [3, 1]}' | nardy engine
    """
    network = read_once(weights)
    served = service(
        rules=rules.given,
        depth=depth,
        level=level,
        weights=network,
        threads=threads,
        longest_line=MAX_LINE_BYTES,
    )
    if listen is None:
        if no_jacoby or no_beavers:
            raise InvalidArgumentError(
                "--no-jacoby and --no-beavers go with --listen: a JSON request names its stakes"
            )
        json_lines.Server(_STDIN, _STDOUT, served).run()
        return
    if not Rules(**{"game": "backgammon", **rules.given})._facts.has_ids:
        raise InvalidArgumentError("gnubg's protocol is for backgammon: leave out --listen")
    network_for("backgammon", network)  # Refuses a network of the other game.
    with gnubg.listen(listen) as listener:
        print(f"nardy: listening on {gnubg.address_of(listener)}", file=sys.stderr, flush=True)
        gnubg.serve(listener, lambda: _core.GnubgDialogue(served, not no_jacoby, not no_beavers))
