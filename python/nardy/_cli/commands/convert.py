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
from nardy._cli.options.common import JsonOption, RuleOptions
from nardy._cli.options.groups import with_option_groups
from nardy._cli.options.terms import TermsOptions
from nardy._cli.output import saying_if_replaced
from nardy._cli.positions import load_position, text_of
from nardy._drawing.png import png
from nardy._match_files.reading import read_match
from nardy._match_files.writing import Format, match_text
from nardy._review.reading import holds_reviews
from nardy._rollouts import checkpoint_file
from nardy._support import journal
from nardy._support.errors import InvalidArgumentError, NardyError
from nardy._support.files import (
    atomic_write,
    check_writable,
    holds_data,
    json_text,
    printable,
    real_path,
)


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
    json: JsonOption = False,
    terms: TermsOptions,
    rules: RuleOptions,
) -> None:
    """Rewrite a position in another form or as a picture, or a match as .mat, .sgf or JSON."""
    if json and to not in (None, Form.JSON):
        raise InvalidArgumentError(f"--json contradicts --to {to}")
    output = None if str(output) == "-" else output
    to = Form.JSON if json else to or _named_form(output)
    if output is not None:
        check_writable(output)
    replaces_match = output is not None and _holds_match(output)
    if output is not None and holds_reviews(output):
        raise InvalidArgumentError(f"this would replace the review in {output}: name a new file")
    if output is not None and _holds_checkpoint(output):
        raise InvalidArgumentError(f"this would replace the checkpoint {output}: name a new file")
    if _is_match_file(source):
        if (
            output is not None
            and output.exists()
            and Path(source).exists()
            and output.samefile(source)
        ):
            raise InvalidArgumentError(
                f"rewriting {printable(source)} would lose its comments and any plays that cannot "
                "be followed: name a new file with --output"
            )
        if (form := to or Form.MAT) not in get_args(Format):
            raise InvalidArgumentError(
                f"{printable(source)} is a file: a match converts to mat, sgf or json"
            )
        content: str | bytes = match_text(load_match(source, rules, terms), cast(Format, form))
    elif replaces_match:
        raise InvalidArgumentError(f"a position would replace the match in {output}")
    elif output is not None and holds_data(output) and real_path(output) == real_path(source):
        raise InvalidArgumentError(f"this would replace {printable(source)}: name a new file")
    else:
        content = _convert_position(text_of(source), to, rules)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if output is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)  # UTF-8, as a file would be.
        return
    with saying_if_replaced(output, "match" if replaces_match else "file"):
        atomic_write(output, data)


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


def _holds_match(path: Path) -> bool:
    try:
        return holds_data(path) and (path.suffix.lower() == ".mat" or bool(read_match(path).games))
    except NardyError:
        return False


def _holds_checkpoint(path: Path) -> bool:
    if not holds_data(path):
        return False
    with path.open("rb") as file:
        return file.read(20).startswith((checkpoint_file.MARK, journal.MARK))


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
