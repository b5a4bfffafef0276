"""`nardy convert`."""

import os
import re
import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from nardy._board.position import Position
from nardy._board.situation import Situation
from nardy._cli.matches import holds_data, load_match
from nardy._cli.options.common import JsonOption, RuleOptions
from nardy._cli.options.groups import with_option_groups
from nardy._match_files.json_writer import stakes_data
from nardy._match_files.reading import read_match
from nardy._support.errors import InvalidArgumentError, NardyError
from nardy._support.files import atomic_write, json_text, printable


class Form(StrEnum):
    TEXT = "text"
    ID = "id"
    GNUBG = "gnubg"
    XGID = "xgid"
    MAT = "mat"
    JSON = "json"


@with_option_groups
def command(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A position in any form, or a match file.")
    ],
    *,
    to: Annotated[
        Form | None,
        typer.Option(
            case_sensitive=False,
            help="The form to write. [default: every form of a position; mat for a match]",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write here; a .json name gives JSON."),
    ] = None,
    json: JsonOption = False,
    rules: RuleOptions,
) -> None:
    """Rewrite a position in another form, or a match as JSON or a clean .mat file."""
    if json and to not in (None, Form.JSON):
        raise InvalidArgumentError(f"--json contradicts --to {to}")
    if json or (to is None and output is not None and output.suffix.lower() == ".json"):
        to = Form.JSON
    if _is_file(source):
        text = _convert_match(source, to, rules, output)
    else:
        text = _convert_position(source, to, rules)
        if output is not None and _holds_match(output):
            raise InvalidArgumentError(f"a position would replace the match in {output}")
    if output is None or str(output) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="replace"))  # UTF-8, as a file would be.
    else:
        atomic_write(output, text)


def _is_file(source: str) -> bool:
    """A name with a suffix counts even if it is missing, so that the error says so."""
    return source != "start" and bool(os.path.lexists(source) or re.search(r"\.\w{1,5}$", source))


def _holds_match(path: Path) -> bool:
    try:
        return holds_data(path) and (path.suffix.lower() == ".mat" or bool(read_match(path).games))
    except NardyError:
        return False


def _convert_match(path: str, to: Form | None, rules: RuleOptions, output: Path | None) -> str:
    if to not in (None, Form.MAT, Form.JSON):
        raise InvalidArgumentError(f"{printable(path)} is a file: a match converts to mat or json")
    match = load_match(path, rules)
    if output is not None and output.exists() and output.samefile(path):
        raise InvalidArgumentError(
            f"rewriting {printable(path)} would lose its comments and any plays that cannot be "
            "followed: name a new file with --output"
        )
    return json_text(match.to_dict()) if to is Form.JSON else match.to_mat()


def _convert_position(text: str, to: Form | None, rules: RuleOptions) -> str:
    if (situation := Situation._from_id(text)) is None:
        situation = Situation(Position._parse(text, rules.given))
    situation = replace(situation, position=situation.position._under(rules.given))
    position = situation.position
    forms = {Form.TEXT: str(position)}
    if position.rules.game == "backgammon":
        forms |= {Form.ID: position.id, Form.GNUBG: situation.gnubg_id, Form.XGID: situation.xgid}

    if to is None:
        return "".join(f"{form:<7}{value}\n" for form, value in forms.items())
    if to is Form.JSON:
        return json_text(
            {
                "format": "nardy-situation",
                "version": 1,
                "position": forms[Form.TEXT],
                "dice": situation.dice,
                "stakes": stakes_data(situation.stakes),
                "doubled": situation.doubled,
                "player": situation.player,
                "id": forms.get(Form.ID),
                "gnubg_id": forms.get(Form.GNUBG),
                "xgid": forms.get(Form.XGID),
            }
        )
    if to not in forms:
        game = "backgammon" if position.rules.game == "backgammon" else "long-nardy"
        raise InvalidArgumentError(f"a {game} position converts to {', '.join(forms)} or json")
    return forms[to] + "\n"
