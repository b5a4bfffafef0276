"""`nardy review`."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, cast

import typer

from nardy._cli.options.common import (
    EffortOption,
    ForceOption,
    JsonOption,
    RuleOptions,
    ThreadsOption,
    WeightsOption,
)
from nardy._cli.options.groups import with_option_groups
from nardy._cli.options.terms import TermsOptions
from nardy._cli.output import complain, print_json
from nardy._cli.review_inputs import Inputs, expanded
from nardy._cli.reviews import ReviewRun
from nardy._cli.tables import check_table, write_table
from nardy._core import totals_text
from nardy._review.mistakes import holds_mistakes_of, mistakes_csv
from nardy._review.page import is_page_of
from nardy._review.reviewer import Reviewer
from nardy._review.season import open_season
from nardy._rollouts.settings import Effort
from nardy._support.checks import integer
from nardy._support.errors import InvalidArgumentError
from nardy._support.files import atomic_write, holds_data
from nardy._support.outputs import check_distinct, check_output

_NEEDS_A_FOLDER = "each match gets its own page, so --html must name a folder"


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
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="TABLE", help="Write every decision: .parquet, .csv."
        ),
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
    force: ForceOption = False,
    json: JsonOption = False,
    threads: ThreadsOption = None,
    terms: TermsOptions,
    rules: RuleOptions,
) -> None:
    """Judge every play and cube decision of a match, and rate its players."""
    reviewer = Reviewer(cast(Effort | None, effort), depth, weights, threads)
    integer("mistakes", mistakes, 0, 10**6)
    found = list(expanded(files))
    many = len(found) > 1 or any(file.is_dir() for file in files)
    page, folder = _page_or_folder(html, many=many)
    outputs = {
        "--html": page or folder,
        "--output": output,
        "--save-mistakes": save_mistakes,
        "--save-cube-mistakes": save_cube_mistakes,
        "--checkpoint": checkpoint,
    }
    for file in found if any(outputs.values()) else ():
        check_distinct({"a match": file} | outputs)
    lists = [(p, cubes) for p, cubes in ((save_mistakes, False), (save_cube_mistakes, True)) if p]
    for path, _ in lists:
        if path.suffix.lower() != ".csv":
            raise InvalidArgumentError(f"mistakes are written to a .csv file, not to {path}")

    names_a_judge = depth is not None or (weights is not None and not reviewer.deep)
    inputs = Inputs(rules.given, terms.resolve(), names_a_judge)
    with ExitStack() as stack:
        waiting = partial(complain, f"{folder}: waiting for another run to finish")
        season = (
            stack.enter_context(open_season(folder, many=many, force=force, waiting=waiting))
            if folder
            else None
        )
        sources = inputs.read(found, season)
        records = [source.record for source in sources]
        job = max(map(reviewer.job, records), default="")
        for path, cubes in lists:
            check_output(path, partial(holds_mistakes_of, records, job, cubes=cubes), force=force)
        if output:
            check_table(output, records, job, force=force)
        if page and len(sources) > 1:
            raise InvalidArgumentError(_NEEDS_A_FOLDER)
        if page and sources:
            check_output(page, partial(is_page_of, sources[0].identity, job), force=force)

        stack.enter_context(reviewer.keeping(checkpoint))
        run = ReviewRun(
            reviewer,
            season,
            page,
            None if json else mistakes,
            titled=many,
            keeps_going=bool(html or output or lists),
        )
        try:
            for source in sources:
                with inputs.past_errors(source.file):
                    run.review(source)
        finally:  # After Ctrl-C too, for the matches that were finished.
            for path, cubes in lists:
                if _may_write(path, len(run.reviews), len(sources)):
                    atomic_write(path, mistakes_csv(run.reviews, cubes=cubes))
            if output and _may_write(output, len(run.reviews), len(sources)):
                write_table(output, run.reviews)

    for name, fault in season.damaged.items() if season else ():
        advice = (
            "to mend it" if season and name in season.catalogue.names() else "and delete this file"
        )
        complain(f"{fault}; review its match again {advice}")
    if json:
        data = [{**review.to_dict(), "file": str(file)} for file, review in run.reviews]
        if data or many:
            print_json(data if many or len(data) > 1 else data[0])
    elif len(run.reviews) > 1:
        run.show(
            f"All {len(run.reviews)} matches\n{totals_text(r._native for _, r in run.reviews)}"
        )
    if run.closed_pipe:
        raise run.closed_pipe
    if inputs.failed or (season and season.damaged):
        raise typer.Exit(2)


def _may_write(path: Path, finished: int, matches: int) -> bool:
    """An earlier run's file may hold the matches that this one did not reach."""
    if finished < matches and holds_data(path):
        complain(f"{path} stays as it was, since not every match was reviewed")
        return False
    return finished > 0


def _page_or_folder(html: str | None, *, many: bool) -> tuple[Path | None, Path | None]:
    if html is None:
        return None, None
    path = Path(html)
    if not (many or path.is_dir() or html.endswith(("/", os.sep))):
        return path, None
    if not path.is_dir() and (path.exists() or path.suffix.lower() in (".html", ".htm")):
        raise InvalidArgumentError(_NEEDS_A_FOLDER)
    return None, path
