"""Tables of plain text."""

from collections.abc import Collection, Iterable, Sequence


def table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], *, left: Collection[int] = (0,)
) -> str:
    """Columns are aligned right, but for those in `left`. No cell is ever wrapped or cut."""
    from rich.cells import cell_len

    cells = [list(headers), *(list(map(str, row)) for row in rows)]
    columns = []
    for index, (head, *body) in enumerate(zip(*cells, strict=True)):
        width = max(map(cell_len, (head, *body)))
        align = str.ljust if index in left else str.rjust
        texts = (head, "-" * width, *body)
        columns.append([align(text, width + len(text) - cell_len(text)) for text in texts])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))
