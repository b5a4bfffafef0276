"""Taking `nardy review` through its files, past those that fail."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from nardy._cli.matches import load_match
from nardy._cli.options.common import RuleOptions
from nardy._cli.options.terms import TermsOptions
from nardy._cli.output import complain, progress_bar, saying_if_replaced
from nardy._match_files.terms import Terms
from nardy._records import Match
from nardy._review.folders import Pages
from nardy._review.reading import holds_reviews, read_reviews
from nardy._review.report import Review
from nardy._review.reviewer import Reviewer, fingerprint
from nardy._review.season import Entry
from nardy._support.errors import CheckpointError, NardyError, ParseError
from nardy._support.files import atomic_write, json_text, printable


@dataclass
class ReviewRun:
    pages: Pages | None
    mistakes_shown: int | None  # None prints no summaries.
    titled: bool
    keeps_going: bool  # After standard output has closed, since there are files to write.
    names_a_judge: bool
    entries: list[Entry] = field(default_factory=list)
    failed: bool = False
    closed_pipe: BrokenPipeError | None = None
    _seen: dict[str, Path] = field(default_factory=dict)
    _has_shown: bool = False

    def review_all(
        self,
        files: Sequence[Path],
        rules: RuleOptions,
        terms: TermsOptions,
        reviewer: Reviewer,
    ) -> None:
        matches: dict[Path, Match] = {}
        for file in files:
            with self._past_errors(file):
                if holds_reviews(file):
                    if rules.given or terms.resolve() != Terms() or self.names_a_judge:
                        complain(
                            f"{file}: a review keeps its terms, depth and weights; "
                            "to change them, give the match"
                        )
                    self._settle(file, reviewer)
                elif (match := load_match(file, rules, terms)) and self._is_new(file, match):
                    matches[file] = match
        for file, match in matches.items():
            with self._past_errors(file):
                self._review(file, match, reviewer)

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

    def _is_new(self, file: Path, record: Match | Review) -> bool:
        mark = fingerprint(record) if isinstance(record, Match) else record.fingerprint
        if mark in self._seen:
            complain(f"{file}: the same match as {self._seen[mark]}, so it counts once")
            return False
        if mark is not None and mark != fingerprint(Match()):
            self._seen[mark] = file
        return True

    def _review(self, file: Path, match: Match, reviewer: Reviewer) -> None:
        earlier = self.pages.earlier_review(match, reviewer) if self.pages else None
        with progress_bar(printable(file.name)) as progress:
            if earlier:
                review = reviewer.settled(earlier, progress)
            else:
                review = reviewer.review(match, progress)
        if review.depth > reviewer.depth:
            complain(f"{file}: the folder has its review at depth {review.depth}, which stays")
        for warning in review.warnings[len(match.warnings) :]:
            complain(f"{file}: {warning}")
        self._add(file, review)

    def _settle(self, file: Path, reviewer: Reviewer) -> None:
        stored = read_reviews(file)
        with progress_bar(printable(file.name)) as progress:
            reviews = [reviewer.settled(each, progress) for each in stored]
        if reviews != stored:
            data = [each.to_dict() for each in reviews]
            atomic_write(file, json_text(data if len(data) > 1 else data[0]))
        for review in reviews:
            if self._is_new(file, review):
                self._add(file, review)

    def _add(self, file: Path, review: Review) -> None:
        page = self.pages.page_for(file, review) if self.pages else None
        self.entries.append(Entry(str(file), review, page.name if page else None))
        try:
            if self.pages and page:
                if (kept := self.pages.kept.get(page.name)) and kept.games != review.games:
                    complain(f"{file}: this replaces the earlier review in {page}")
                with saying_if_replaced(None if kept else page):
                    self.pages.write(page, review)
        finally:
            if self.mistakes_shown is not None:
                title = f"{printable(str(file))}\n" * self.titled
                self.show(title + review.summary(mistakes=self.mistakes_shown))

    @contextmanager
    def _past_errors(self, file: Path) -> Iterator[None]:
        try:
            yield
        except (BrokenPipeError, CheckpointError):
            raise
        except OSError as error:
            complain(f"{error.filename or file}: {error.strerror}")
            self.failed = True
        except NardyError as error:
            complain(str(error) if isinstance(error, ParseError) else f"{file}: {error}")
            self.failed = True
