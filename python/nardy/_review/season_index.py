"""Many reviews together: each player's totals, and the index page of a season."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, get_args

from nardy import _core
from nardy._review import json_form, page, page_data, wording
from nardy._review.decisions import Phase, PlayerReview
from nardy._review.report import Review

Row = dict[str, Any]

_WORST_SHOWN = 12  # For each player.
_PHASES = get_args(Phase)
_SUMS = ("plays", "play_loss", "cube_decisions", "cube_loss", "errors", "blunders", "luck")


def totals_text(reviews: Iterable[Review]) -> str:
    sums = defaultdict(list)
    for review in reviews:
        for name, player in zip(wording.names(review), review.players, strict=True):
            sums[name].append(_sums(player))
    return _table({name: _added(own) for name, own in sums.items()})


def row_of(review: Review, **match: object) -> Row:
    """What the index needs of a review, so that it need not read the review again.

    `worst` lists each seat's mistakes as [loss, index of the decision, its picture]. Only those
    that the index shows keep their picture.
    """
    decisions, by_phase = review.decisions, _core.totals_by_phase(json_form.stored_data(review))
    mistakes = sorted(((d.loss, i) for i, d in enumerate(decisions) if d.grade), reverse=True)
    players = list(map(page_data.player_data, review.players))
    return {
        "match": {**page_data.terms_data(review), **match, "players": players},
        "phases": [[[each[name] for name in _SUMS] for each in own] for own in by_phase],
        "worst": [
            [[loss, i, None] for loss, i in mistakes if decisions[i].player == seat][:_WORST_SHOWN]
            for seat in (0, 1)
        ],
    }


def index_page(rows: Mapping[str, Row], review_of: Callable[[str], Review | None]) -> str:
    """`review_of` is asked only for a review whose mistake is newly among the worst."""
    pages = sorted(rows, key=lambda name: (rows[name]["match"]["date"] or "9999", name))
    phases = defaultdict(list)
    mistakes: dict[str, list[Any]] = defaultdict(list)
    for index, row in enumerate(map(rows.__getitem__, pages)):
        for seat, name in enumerate(row["match"]["names"]):
            phases[name].append(row["phases"][seat])
            mistakes[name] += ((index, each) for each in row["worst"][seat])

    def worst(name: str) -> Iterable[page_data.Data]:
        ranked = sorted(mistakes[name], key=lambda each: -each[1][0])
        for _, mistake in ranked[_WORST_SHOWN:]:
            mistake[2] = None
        for index, mistake in ranked[:_WORST_SHOWN]:
            if mistake[2] is None and (review := review_of(pages[index])):
                decision = review.decisions[mistake[1]]
                place = {"game": decision.game, "number": wording.game_number(review, decision)}
                mistake[2] = page_data.step_data(decision) | place
            if mistake[2]:
                yield mistake[2] | {"match": index}

    players, overall = [], {}
    for name, own in phases.items():
        by_phase = list(map(_added, zip(*own, strict=True)))
        overall[name] = _added(list(map(_sums, by_phase)))
        players.append(
            {
                "name": name,
                **page_data.player_data(overall[name]),
                "phases": dict(zip(_PHASES, map(page_data.player_data, by_phase), strict=True)),
                "worst": list(worst(name)),
            }
        )
    season = {"matches": [rows[name]["match"] for name in pages], "players": players}
    title = f"{len(pages)} review{'s' * (len(pages) != 1)}"
    return page.page(title, {"season": season}, _table(overall))


def _table(players: Mapping[str, PlayerReview]) -> str:
    return _core.totals_text({name: vars(player) for name, player in players.items()})


def _sums(player: PlayerReview) -> list[float]:
    return [getattr(player, name) for name in _SUMS]


def _added(sums: Sequence[Sequence[float]]) -> PlayerReview:
    columns: Iterable[Any] = map(sum, zip(*sums, strict=True))
    return PlayerReview(name="", mistakes=(), **dict(zip(_SUMS, columns, strict=True)))
