"""Judging the matches of `nardy review`, and writing and showing each as it is finished."""

import sys
from dataclasses import dataclass, field
from pathlib import Path

from nardy._cli.output import complain, progress_bar
from nardy._cli.review_inputs import Source
from nardy._core import KeptReview
from nardy._records import Match
from nardy._review.reading import replace_review
from nardy._review.report import Review
from nardy._review.reviewer import Reviewer
from nardy._review.season import REVIEW_SUFFIX, Season
from nardy._support.files import atomic_write, printable


@dataclass
class ReviewRun:
    reviewer: Reviewer
    season: Season | None
    page: Path | None
    mistakes_shown: int | None  # None prints no summaries.
    titled: bool
    keeps_going: bool  # After standard output has closed, since there are files to write.
    reviews: list[tuple[Path, Review]] = field(default_factory=list)
    closed_pipe: BrokenPipeError | None = None
    _has_shown: bool = False

    def review(self, source: Source) -> None:
        kept = self.season.catalogue.best_of(source.identity) if self.season else None
        earlier = self.season.review(kept.name) if self.season and kept else None
        if kept and earlier and _gives_way(source, kept, earlier):
            complain(
                f"{source.file}: the season's {kept.name}.html is as good or better, and stays"
            )
            self._finish(source.file, earlier)
            return
        review = self._judged(source, earlier)
        try:
            if self.season:
                _keep(self.season, source, review, kept, earlier)
            elif self.page:
                atomic_write(self.page, review.to_html())
        finally:
            self._finish(source.file, review)

    def show(self, text: str) -> None:
        """A name that the terminal's encoding lacks must not cost the review."""
        encoding = sys.stdout.encoding or "utf-8"
        try:
            print(
                "\n" * self._has_shown + text.encode(encoding, "replace").decode(encoding),
                flush=True,
            )
        except BrokenPipeError as error:
            if not self.keeps_going:
                raise
            self.closed_pipe = error
        self._has_shown = True

    def _judged(self, source: Source, earlier: Review | None) -> Review:
        """No worse than the season's `earlier` review of it. A stored one is settled in place."""
        file, record = source.file, source.record
        with progress_bar(printable(file.name)) as progress:
            review = self.reviewer.review(record, progress, earlier)
        if isinstance(record, Match) and review.depth > self.reviewer.depth:
            complain(f"{file}: the season has its review at depth {review.depth}, which stays")
        elif isinstance(record, Review) and review != record:
            replace_review(file, record, review)
        for warning in review.warnings:
            if warning not in record.warnings:
                complain(f"{file}: {warning}")
        return review

    def _finish(self, file: Path, review: Review) -> None:
        self.reviews.append((file, review))
        if self.mistakes_shown is not None:
            title = f"{printable(str(file))}\n" * self.titled
            self.show(title + review.summary(mistakes=self.mistakes_shown))


def _gives_way(source: Source, kept: KeptReview, earlier: Review) -> bool:
    """Whether the season's review of this match would lose by being replaced."""
    record, lead = source.record, source.identity.lead_over(kept.identity)
    if lead or isinstance(record, Match) or record == earlier:
        return lead < 0
    return (record.depth, record.deep) <= (earlier.depth, earlier.deep)


def _keep(
    season: Season, source: Source, review: Review, kept: KeptReview | None, earlier: Review | None
) -> None:
    file = source.file
    if kept and review == earlier and source.options in (None, kept.options):
        atomic_write(season.page(kept.name), review.to_html())
    elif kept and source.identity.covers(kept.identity):
        if earlier and earlier.games != review.games:
            complain(f"{file}: this replaces the earlier review in {season.page(kept.name)}")
        options = kept.options if source.record == earlier else source.options
        season.keep(kept.name, review, file.name, options)
    else:
        stem = Path(file.name.replace(REVIEW_SUFFIX, ".json")).stem
        season.keep(season.free_name(stem, source.identity), review, file.name, source.options)
