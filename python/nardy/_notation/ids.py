"""Finding an ID of any form in a text. All of them are backgammon's."""

import re
from collections.abc import Callable
from typing import TypeVar

from nardy._notation import fibs, gnubg_id, ogid, xgid
from nardy._notation.id_fields import IdFields
from nardy._notation.position_text import tidy
from nardy._support.checks import instance
from nardy._support.errors import InvalidArgumentError, ParseError

T = TypeVar("T")

_LONGEST_TEXT = 100_000  # An ID may be pasted with the post that it came in.
_FORMS = (
    ("a FIBS board line", fibs.PATTERN, fibs.read),
    ("an XGID", xgid.PATTERN, xgid.read),
    ("an OGID", ogid.PATTERN, ogid.read),
    ("a GNU ID", gnubg_id.PATTERN, gnubg_id.read),
)


def read_id(text: str, make: Callable[[IdFields], T]) -> T | None:
    """What `make` gives for the ID in the text, if there is one."""
    if len(instance("an ID", text, str)) > _LONGEST_TEXT:
        raise ParseError(f"the text is longer than {_LONGEST_TEXT:,} characters")
    text = tidy(text).strip("\"'`\0").strip()
    for name, pattern, read in _FORMS:
        if found := re.search(pattern, text):
            try:
                return make(read(found))
            except (InvalidArgumentError, ParseError) as error:
                raise ParseError(f"cannot read this as {name}: {error}") from None
    return None
