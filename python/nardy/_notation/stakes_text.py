"""Stakes in the words of their options: `cube=2 owner=mine match-length=7`."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from nardy._rules.stakes import Stakes
from nardy._support.errors import InvalidArgumentError, ParseError

_WORD = re.compile(
    r"(?P<flag>cubeful|cubeless|crawford|jacoby|beavers)"
    r"|(?P<number>cube|cube_limit|match_length)=[0-9]{1,9}"
    r"|(?:owner|score)=\S{1,20}"
)
_SCORE = re.compile(r"\s*([0-9]{1,5})\s*[-:,]\s*([0-9]{1,5})\s*")
_AWAY = re.compile(r"(?i)\s*([0-9]{1,5})[ -]?a(?:way)?\s*[-:,/]?\s*([0-9]{1,5})[ -]?a(?:way)?\s*")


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
        given = {name: _as_meant(value) for name, value in cell.items()}
        if isinstance(given.get("score"), str):
            return with_options(Stakes(), given)
        return Stakes(**given)
    text = "" if cell is None else str(cell).strip()
    return _parse(text) if text else otherwise


def _as_meant(value: object) -> Any:
    """Spreadsheets and data frames write 2 as 2.0, and people write "Mine"."""
    if isinstance(value, list):
        return [_as_meant(each) for each in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value.strip().lower() if isinstance(value, str) else value


def _parse(text: str) -> Stakes | None:
    given: dict[str, Any] = {}
    for word in text.lower().replace("match-", "match_").replace("cube-", "cube_").split():
        word = f"score={word}" if _AWAY.fullmatch(word) else word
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
    return with_options(None, given)


def with_options(carried: Stakes | None, options: Mapping[str, Any]) -> Stakes | None:
    """`options` are fields of Stakes with the score as text, and "cubeful"."""
    given = dict(options)
    cubeful = given.pop("cubeful", bool(given) or carried is not None)
    if not cubeful:
        if given:
            raise InvalidArgumentError(
                f"--cubeless does not go with --{min(given)}".replace("_", "-")
            )
        return None
    stakes = carried or Stakes()
    if "score" in given:
        given |= _score(given["score"], given.get("match_length", stakes.match_length))
    return replace(stakes, **given)


def _score(text: str, length: int) -> dict[str, Any]:
    """Points won, as in `2-4`, or points needed, as in `3a-5a`, which implies a match."""
    if away := _AWAY.fullmatch(text):
        needed = int(away[1]), int(away[2])
        length = length or max(needed)
        if not 0 < min(needed) <= max(needed) <= length:
            raise InvalidArgumentError(f"a match to {length} has no score {text.strip()}")
        return {"match_length": length, "score": (length - needed[0], length - needed[1])}
    if not (won := _SCORE.fullmatch(text)):
        raise ParseError(
            f"cannot read the score {text[:40]!r}: write it as 2-4 or 3a-5a, the side on roll first"
        )
    if not length:
        raise InvalidArgumentError("--score needs --match-length")
    return {"score": (int(won[1]), int(won[2]))}
