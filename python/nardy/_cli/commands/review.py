"""`nardy review`."""

import os
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from nardy._cli.matches import holds_data, load_match
from nardy._cli.options.common import (
    DepthOption,
    JsonOption,
    RuleOptions,
    ThreadsOption,
    WeightsOption,
)
from nardy._cli.options.groups import with_option_groups
from nardy._cli.output import complain, print_json, progress_bar
from nardy._networks.network import read_once
from nardy._networks.player import MAX_DEPTH
from nardy._review import Decision, PlayerReview, Review, review, summary, wording
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError, NardyError, ParseError
from nardy._support.files import atomic_write, printable, real_path
from nardy._support.threads import thread_count


@with_option_groups
def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="Matches as .mat, .txt or .json.")
    ],
    *,
    depth: DepthOption = 2,
    html: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Write a page here; for several files, name a folder."),
    ] = None,
    mistakes: Annotated[
        int, typer.Option(metavar="N", help="How many of each player's mistakes to list.")
    ] = 5,
    weights: WeightsOption = None,
    json: JsonOption = False,
    threads: ThreadsOption = None,
    rules: RuleOptions,
) -> None:
    """Judge every play and cube decision of a match, and rate its players."""
    integer("depth", depth, 0, MAX_DEPTH)
    integer("mistakes", mistakes, 0, 10**6)
    threads, network = thread_count(threads), read_once(weights)
    reviews: dict[int, Review] = {}
    failed = False
    for at, (file, page) in enumerate(zip(files, _pages(files, html), strict=True)):
        try:
            match = load_match(file, rules)
            with progress_bar(printable(file.name)) as progress:
                reviews[at] = review(
                    match, depth=depth, weights=network, threads=threads, progress=progress
                )
            if not json:
                title = f"{printable(str(file))}\n" if len(files) > 1 else ""
                _show(title + reviews[at].summary(mistakes=mistakes), gap=len(reviews) > 1)
            if page is not None:
                atomic_write(page, reviews[at].to_html())
        except BrokenPipeError:
            raise
        except (NardyError, OSError) as error:
            complain(_cause(file, error))
            failed = True

    if json:
        data = [{**each.to_dict(), "file": str(files[at])} for at, each in reviews.items()]
        if data or len(files) > 1:
            print_json(data if len(files) > 1 else data[0])
    elif len(reviews) > 1:
        _show(f"All {len(reviews)} matches\n{_overall(list(reviews.values()))}", gap=True)
    if failed:
        raise typer.Exit(2)


def _pages(files: Sequence[Path], target: str | None) -> Sequence[Path | None]:
    """Where the page of each file goes. No page may replace another, or a match."""
    if target is None:
        return [None] * len(files)
    html = Path(target)
    names_a_page = html.suffix.lower() in (".html", ".htm") and not html.is_dir()
    if holds_data(html) and (not names_a_page or real_path(html) in map(real_path, files)):
        raise InvalidArgumentError(f"--html would replace {html}: name a page, such as review.html")
    if len(files) == 1 and not html.is_dir() and not target.endswith(("/", os.sep)):
        return [html]
    if names_a_page:
        raise InvalidArgumentError("each match gets its own page, so --html must name a folder")
    html.mkdir(parents=True, exist_ok=True)
    taken = {file.name.casefold() for file in files}
    pages = []
    for file in files:
        names = (f"{file.stem}{f'-{n}' * (n > 1)}.html" for n in range(1, 2 * len(files) + 2))
        pages.append(html / next(name for name in names if name.casefold() not in taken))
        taken.add(pages[-1].name.casefold())
    return pages


def _cause(file: Path, error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.filename or file}: {error.strerror}"
    return str(error) if isinstance(error, ParseError) else f"{file}: {error}"


def _overall(reviews: Sequence[Review]) -> str:
    by_name: dict[str, list[Decision]] = defaultdict(list)
    for each in reviews:
        names = wording.names(each)
        for decision in each.decisions:
            by_name[names[decision.player]].append(decision)
    return summary.totals((name, PlayerReview._of(name, own)) for name, own in by_name.items())


def _show(text: str, *, gap: bool) -> None:
    """A name that the terminal's encoding lacks must not cost the review."""
    encoding = sys.stdout.encoding or "utf-8"
    print("\n" * gap + text.encode(encoding, errors="replace").decode(encoding), flush=True)
