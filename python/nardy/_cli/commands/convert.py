"""`nardy convert`."""

import os
import re
import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from nardy._board.situation import Situation
from nardy._cli.matches import load_match
from nardy._cli.options.common import ForceOption, JsonOption, RuleOptions
from nardy._cli.options.groups import with_option_groups
from nardy._cli.options.terms import TermsOptions
from nardy._cli.positions import load_position, text_of
from nardy._drawing.png import png
from nardy._match_files.reading import read_match
from nardy._match_files.writing import Format, match_text
from nardy._records import Match
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import (
    atomic_write,
    json_text,
)
from nardy._support.outputs import check_output, holds


class Form(StrEnum):
    TEXT = "text"
    ID = "id"
    GNUBG = "gnubg"
    XGID = "xgid"
    SVG = "svg"
    PNG = "png"
    MAT = "mat"
    SGF = "sgf"
    JSON = "json"
    CSV = "csv"
    PARQUET = "parquet"


_BY_SUFFIX = {f".{form}": form for form in Form} | {"": None, ".txt": None}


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
            help="The form to write. [default: by the output's name; else every form of a "
            "position, and mat for a match]",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here.")
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
    terms: TermsOptions,
    rules: RuleOptions,
) -> None:
    """Rewrite a position in another form or as a picture, or a match as a record or a table."""
    if json and to not in (None, Form.JSON):
        raise InvalidArgumentError(f"--json contradicts --to {to}")
    output = None if str(output) == "-" else output
    to = Form.JSON if json else to or _named_form(output)
    match, form = None, cast(Format, to or Form.MAT)
    if _is_match_file(source):
        if to in (Form.CSV, Form.PARQUET):
            _write_turns(Path(source), load_match(source, rules, terms), to, output, force=force)
            return
        if form not in get_args(Format):
            raise InvalidArgumentError(
                f"{source} is a file: a match converts to mat, sgf, json, csv or parquet"
            )
        match = load_match(source, rules, terms)
        content: str | bytes = match_text(match, form)
    else:
        content = _convert_position(text_of(source), to, rules)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if output is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)  # UTF-8, as a file would be.
        return

    def is_own(path: Path) -> bool:
        return holds(path, data) or (match is not None and _holds_start_of(match, form, path))

    check_output(output, is_own, force=force)
    atomic_write(output, data)


def _write_turns(source: Path, match: Match, to: Form, output: Path | None, *, force: bool) -> None:
    from nardy._cli.tables import check_table, write_table  # Few runs need it.

    if to != (output.suffix.lower()[1:] if output else Form.CSV):
        raise InvalidArgumentError(f"--to {to} needs an --output whose name ends in .{to}")
    if output:
        check_table(output, [match], "", force=force)
    write_table(output, [(source, match)])


def _named_form(output: Path | None) -> Form | None:
    suffix = output.suffix.lower() if output else ""
    if suffix not in _BY_SUFFIX:
        known = ", ".join(filter(None, _BY_SUFFIX))
        raise InvalidArgumentError(f"nardy writes no {suffix} file: use {known}, or give --to")
    return _BY_SUFFIX[suffix]


def _is_match_file(source: str) -> bool:
    """A name with a suffix counts even if it is missing, so that the error says so."""
    if source == "start" or source.lower().endswith(".xgp"):
        return False
    return bool(os.path.lexists(source) or re.search(r"\.\w{1,5}$", source))


def _holds_start_of(match: Match, form: Format, path: Path) -> bool:
    """Whether nardy wrote the file from this record, which may have grown since."""
    earlier = read_match(path)
    then, now = ([act for game in each.games for act in game.history] for each in (earlier, match))
    return (
        (earlier.players, earlier.tags) == (match.players, match.tags)
        and then == now[: len(then)]
        and holds(path, match_text(earlier, form).encode(errors="replace"))
    )


def _convert_position(text: str, to: Form | None, rules: RuleOptions) -> str | bytes:
    position = load_position(text, rules).position
    situation = replace(Situation._from_id(text) or Situation(position), position=position)
    if to in (Form.SVG, Form.PNG):
        picture = position.svg(dice=situation.dice)
        return picture + "\n" if to is Form.SVG else png(picture)
    forms = {Form.TEXT: str(position)}
    if position.rules._facts.has_ids:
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
                "stakes": situation.stakes._data(),
                "doubled": situation.doubled,
                "player": situation.player,
                "id": forms.get(Form.ID),
                "gnubg_id": forms.get(Form.GNUBG),
                "xgid": forms.get(Form.XGID),
            }
        )
    if to not in forms:
        game = position.rules._facts.title.replace(" ", "-")
        raise InvalidArgumentError(
            f"a {game} position converts to {', '.join(forms)}, svg, png or json"
        )
    return forms[to] + "\n"
