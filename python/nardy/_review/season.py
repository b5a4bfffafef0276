"""Many reviews together: each player's totals, the index page, and the mistakes as a file."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple, get_args

from nardy._notation.stakes_text import stakes_text
from nardy._review import page, page_data, summary, wording
from nardy._review.decisions import Decision, Phase, PlayerReview
from nardy._review.report import Review
from nardy._support.files import printable

_WORST_KEPT = 12  # For each player.
_DATE = re.compile(
    r"([0-9]{4})[-./]([0-9]{1,2})[-./]([0-9]{1,2})|([0-9]{1,2})\.([0-9]{1,2})\.([0-9]{4})"
)


class Entry(NamedTuple):
    file: str
    review: Review
    page: str | None = None  # Its name in the folder of the index.

    @property
    def date(self) -> str | None:
        """From the record, or else from the name of its file."""
        for found in _DATE.finditer(
            f"{self.review.tags.get('EventDate', '')} {Path(self.file).name}"
        ):
            with suppress(ValueError):
                return str(
                    date(*map(int, found.group(1, 2, 3) if found[1] else found.group(6, 5, 4)))
                )
        return None


def totals_text(entries: Sequence[Entry]) -> str:
    return summary.totals((name, _totals(name, own)) for name, own in _by_player(entries).items())


def index_page(entries: Sequence[Entry]) -> str:
    entries = sorted(entries, key=lambda entry: entry.date or "9999")
    matches = [
        {
            **page_data.terms_data(entry.review),
            "file": printable(Path(entry.file).name),
            "page": entry.page,
            "date": entry.date,
            "players": list(map(page_data.player_data, entry.review.players)),
        }
        for entry in entries
    ]
    players = [
        {
            "name": name,
            **page_data.player_data(_totals(name, own)),
            "phases": {
                phase: page_data.player_data(
                    _totals(name, [each for each in own if each[1].phase == phase])
                )
                for phase in get_args(Phase)
            },
            "worst": list(_worst(own, entries)),
        }
        for name, own in _by_player(entries).items()
    ]
    data = {"season": {"matches": matches, "players": players}}
    return page.page(wording.count(len(entries), "review"), data, totals_text(entries))


def mistakes_csv(entries: Sequence[Entry], *, cubes: bool) -> str:
    """For `nardy analyse --input`, or with `cubes` for `nardy cube --input`. The worst is first."""
    rows = [
        (each.loss, entry, each)
        for entry in entries
        for each in entry.review.decisions
        if each.grade and (each.kind != "play") == cubes
    ]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(("position", "stakes", "label", *(() if cubes else ("dice", "include"))))
    for loss, (file, review, _), each in sorted(rows, key=lambda row: -row[0]):
        label = (
            f"game {wording.game_number(review, each)} turn {each.turn + 1} "
            f"of {printable(Path(file).name)}: "
            f"{wording.names(review)[each.player]} lost {loss:.3f} by {each.played.name}"
        )
        play = () if cubes else (wording.roll(each), each.played.name)
        writer.writerow((each.position, stakes_text(each.stakes), label, *play))
    return text.getvalue()


_Own = list[tuple[int, Decision]]  # Each with the index of its match.


def _by_player(entries: Iterable[Entry]) -> dict[str, _Own]:
    by_name: dict[str, _Own] = defaultdict(list)
    for index, entry in enumerate(entries):
        names = wording.names(entry.review)
        for decision in entry.review.decisions:
            by_name[names[decision.player]].append((index, decision))
    return by_name


def _totals(name: str, own: _Own) -> PlayerReview:
    return PlayerReview._of(name, (decision for _, decision in own))


def _worst(own: _Own, entries: Sequence[Entry]) -> Iterator[page_data.Data]:
    mistakes = sorted((each for each in own if each[1].grade), key=lambda each: -each[1].loss)
    for index, decision in mistakes[:_WORST_KEPT]:
        number = wording.game_number(entries[index].review, decision)
        yield page_data.step_data(decision) | {
            "match": index,
            "game": decision.game,
            "number": number,
        }
