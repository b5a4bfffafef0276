"""Dates as records spell them."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = (
    *("jan янв", "feb фев", "mar мар", "apr апр", "may мая май", "jun июн"),
    *("jul июл", "aug авг", "sep сен", "oct окт", "nov ноя", "dec дек"),
)
_MONTH = rf"(?:{'|'.join(' '.join(_MONTHS).split())})\w{{0,6}}\.?"
DATE = re.compile(
    rf"""(?ix)(?<![0-9])(?:[0-9]{{4}}[-./][0-9]{{1,2}}[-./][0-9]{{1,2}}
      | (?:[0-9]{{1,2}}[-./][0-9]{{1,2}}[-./] | [0-9]{{1,2}}[ -]{_MONTH},?[ -]
          | {_MONTH}\ [0-9]{{1,2}},?\ )[0-9]{{4}})(?![0-9])"""
)


def respelled(text: str, separator: str) -> str:
    """Year, month and day. What is no date, or could be two as 01/02/2024 can, stays as it is."""
    if not (found := DATE.match(text.strip().lower())):
        return text
    parts = re.findall(r"[0-9]+|[^\W\d]+", found[0])
    numbers = [int(part) for part in parts if part.isdigit()]
    if names := [part[:3] for part in parts if not part.isdigit()]:
        numbers.insert(1, next(n for n, each in enumerate(_MONTHS, 1) if names[0] in each.split()))
    elif "." not in found[0] and numbers[0] <= 12:  # The month may come first.
        if numbers[0] != numbers[1] <= 12:
            return text
        numbers[:2] = numbers[1], numbers[0]
    year, month, day = numbers if numbers[0] > 99 else numbers[::-1]
    with suppress(ValueError):
        return date(year, month, day).isoformat().replace("-", separator)
    return text
