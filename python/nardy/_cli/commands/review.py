"""`nardy review`."""

from pathlib import Path
from typing import Annotated, cast

import typer

from nardy._cli.options.common import (
    EffortOption,
    JsonOption,
    RuleOptions,
    ThreadsOption,
    WeightsOption,
)
from nardy._cli.options.groups import with_option_groups
from nardy._cli.options.terms import TermsOptions
from nardy._cli.output import print_json, saying_if_replaced
from nardy._cli.reviews import ReviewRun
from nardy._review import season
from nardy._review.folders import Pages, expanded
from nardy._review.reviewer import Reviewer
from nardy._rollouts.settings import Effort
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import atomic_write, check_writable, real_path


@with_option_groups
def command(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE", help="Matches, folders of them, patterns, or a review's JSON."
        ),
    ],
    *,
    effort: EffortOption = None,
    depth: Annotated[
        int | None, typer.Option(metavar="0-3", help="Rolls to look ahead. [default: 2]")
    ] = None,
    html: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Write a page here; for several files, name a folder."),
    ] = None,
    mistakes: Annotated[
        int, typer.Option(metavar="N", help="How many of each player's mistakes to list.")
    ] = 5,
    save_mistakes: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Write the wrong plays, for analyse --input.")
    ] = None,
    save_cube_mistakes: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Write the wrong cubes, for cube --input.")
    ] = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep each finished game here, and go on from it."),
    ] = None,
    weights: WeightsOption = None,
    json: JsonOption = False,
    threads: ThreadsOption = None,
    terms: TermsOptions,
    rules: RuleOptions,
) -> None:
    """Judge every play and cube decision of a match, and rate its players."""
    reviewer = Reviewer.of(cast(Effort | None, effort), depth, weights, threads)
    integer("mistakes", mistakes, 0, 10**6)
    terms.resolve()
    found = list(expanded(files))
    many = len(found) > 1 or any(file.is_dir() for file in files)
    targets = [
        real_path(path) for path in (html, save_mistakes, save_cube_mistakes, checkpoint) if path
    ]
    if twice := next((path for path in targets if targets.count(path) > 1), None):
        raise InvalidArgumentError(f"two options would write {twice}: give each its own file")
    lists = {
        path: cubes for path, cubes in ((save_mistakes, False), (save_cube_mistakes, True)) if path
    }
    for path in lists:
        check_writable(path)
        if path.suffix.lower() != ".csv" or real_path(path) in map(real_path, found):
            raise InvalidArgumentError(f"mistakes are written to a .csv file, not to {path}")
    pages = None if html is None else Pages.at(html, found, many=many)

    run = ReviewRun(
        pages,
        None if json else mistakes,
        titled=many,
        keeps_going=bool(pages or lists),
        names_a_judge=depth is not None or (weights is not None and not reviewer.deep),
    )
    with reviewer.keeping(checkpoint) as keeper:
        try:
            run.review_all(found, rules, terms, keeper)
        finally:  # After Ctrl-C too, for the matches that were finished.
            for path, cubes in lists.items() if run.entries else ():
                with saying_if_replaced(path):
                    atomic_write(path, season.mistakes_csv(run.entries, cubes=cubes))
            if pages:
                pages.write_index(run.entries)
    if json:
        data = [{**entry.review.to_dict(), "file": entry.file} for entry in run.entries]
        if data or many:
            print_json(data if many or len(data) > 1 else data[0])
    elif len(run.entries) > 1:
        run.show(f"All {len(run.entries)} matches\n{season.totals_text(run.entries)}")
    if run.closed_pipe:
        raise run.closed_pipe
    if run.failed:
        raise typer.Exit(2)
