"""Stakes in one cell, in the words of their options: `cube=2 owner=mine match-length=7`."""

import re
from dataclasses import fields
from typing import Any

from nardy._cli.options.stakes import StakesOptions
from nardy._rules.stakes import Stakes
from nardy._support.errors import ParseError

_WORD = re.compile(
    r"(?P<flag>cubeful|cubeless|crawford|jacoby|beavers)"
    r"|(?P<number>cube|cube_limit|match_length)=[0-9]{1,9}"
    r"|(?:owner|score)=\S{1,20}"
)


def stakes_text(stakes: Stakes | None) -> str:
    if stakes is None:
        return "cubeless"
    words = []
    for field in fields(stakes):
        name, value = field.name.replace("_", "-"), getattr(stakes, field.name)
        if name == "score" and stakes.match_length:
            words.append("score={}-{}".format(*value))
        elif name != "score" and value != field.default:
            words.append(name if value is True else f"{name}={value}")
    return " ".join(words) or "cubeful"


def stakes_in(cell: object, otherwise: Stakes | None) -> Stakes | None:
    """A cell holds words, or in JSON the fields of Stakes, or nothing."""
    if isinstance(cell, dict):
        if unknown := cell.keys() - {field.name for field in fields(Stakes)}:
            raise ParseError(f"stakes have no field {min(unknown)[:40]!r}")
        return Stakes(**cell)
    text = "" if cell is None else str(cell).strip()
    return _parse(text) if text else otherwise


def _parse(text: str) -> Stakes | None:
    given: dict[str, Any] = {}
    for word in text.lower().replace("match-", "match_").replace("cube-", "cube_").split():
        if not (found := _WORD.fullmatch(word)):
            raise ParseError(
                f"cannot read the stakes {text[:60]!r}: write cubeless, cubeful, "
                "or words such as cube=2 owner=mine match-length=7 score=2-4"
            )
        name, _, value = word.partition("=")
        if name == "cubeless":
            given["cubeful"] = False
        else:
            given[name] = True if found["flag"] else int(value) if found["number"] else value
    return StakesOptions(**given).resolve(None)
