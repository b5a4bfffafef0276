"""A board as SVG.

A page may show hundreds, so like shapes share one path, and nothing has an id or a style sheet
that could clash with a neighbour's.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nardy._drawing.board import Board
from nardy._rules.rules import BAR, OFF, Rules


class _Paint(NamedTuple):
    rim: str
    face: str
    ring: str
    ink: str


_LIGHT = _Paint("#7d6b52", "#fffaf0", "#e6d9c0", "#33281e")
_DARK = _Paint("#0e0c0b", "#38322f", "#57504b", "#fffaf0")
_FRAME, _TRAY, _FIELD, _LABEL = "#5a3a25", "#7d5a3e", "#ecd9b4", "#f1e2c6"
_POINTS = ("#b5683f", "#cdb080")
_ARROW = "#0b7fd6"

_COLUMN = 28  # The width of a point, and of the bar.
_CHECKER = 26
_SHOWN = 5  # A taller stack carries its count.
_SLAB = 8  # A checker on edge in the tray.
_SIDE, _MARGIN = 38, 18
_WIDTH, _HEIGHT = 2 * _SIDE + 13 * _COLUMN, 340
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # Cells of a 3 by 3 grid.


class Svg(str):
    """SVG text that shows itself in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


@dataclass(frozen=True)
class _Seat:
    """Where one side's checkers are drawn. Places on the page are complex numbers, x + yj."""

    rules: Rules
    near: bool

    @property
    def paint(self) -> _Paint:
        return _LIGHT if self.near else _DARK

    def base(self, point: int) -> complex:
        """The middle of the point's outer edge."""
        point = point if self.near else self.rules._facing(point)
        column = 12 - point if point <= 12 else point - 13
        x = _SIDE + _COLUMN * (column + (column >= 6) + 0.5)
        return complex(x, _HEIGHT - _MARGIN if point <= 12 else _MARGIN)

    def tray(self) -> complex:
        """The outer end of the tray, which lies beside the side's 1 point."""
        last = self.base(1)
        return complex(_SIDE / 2 if last.real < _WIDTH / 2 else _WIDTH - _SIDE / 2, last.imag)

    def place(self, point: int, height: int) -> complex:
        """The centre of a stack's checker number `height`, counted from 1."""
        if point == OFF:
            return self.tray() + _inward(self.tray()) * (_SLAB * (height - 0.5) + 2)
        rise = _CHECKER * (min(height, _SHOWN) - 0.5)
        if point == BAR:
            return complex(_WIDTH / 2, _HEIGHT / 2) + (-1j if self.near else 1j) * (rise + 14)
        return self.base(point) + _inward(self.base(point)) * rise


def svg(
    position: Board,
    title: str,
    steps: Sequence[tuple[int, int]],
    dice: tuple[int, int] | None,
    flipped: bool,
    width: int,
) -> Svg:
    mover, opponent = _Seat(position.rules, not flipped), _Seat(position.rules, flipped)
    parts = (
        *_board(mover, opponent),
        *_checkers(mover, position.mine, position.off[0]),
        *_checkers(opponent, position.theirs, position.off[1]),
        *(_dice(mover, dice) if dice else ()),
        *_arrows(mover, position, steps),
    )
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{width}" height="{round(width * _HEIGHT / _WIDTH)}" role="img" '
        'font-family="sans-serif" text-anchor="middle" stroke-linecap="round">'
        f"<title>{title}</title>{''.join(parts)}</svg>"
    )


def _board(mover: _Seat, opponent: _Seat) -> Iterator[str]:
    yield f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" fill="{_FRAME}"/>'
    half, depth = 6 * _COLUMN, _HEIGHT - 2 * _MARGIN
    fields = (f"M{x} {_MARGIN}h{half}v{depth}h-{half}z" for x in (_SIDE, _SIDE + half + _COLUMN))
    yield _filled(fields, _FIELD)
    trays = (
        f"M{_xy(end - 14)}h28v{(_inward(end) * (15 * _SLAB + 4)).imag:g}h-28z"
        for end in (mover.tray(), opponent.tray())
    )
    yield _filled(trays, _TRAY)
    near = mover if mover.near else opponent
    for first, colour in enumerate(_POINTS, 1):
        bases = map(near.base, range(first, BAR, 2))
        triangles = (f"M{_xy(at - 13)}h26l{_xy(_inward(at) * 124 - 13)}z" for at in bases)
        yield _filled(triangles, colour)
    yield f'<g font-size="10" fill="{_LABEL}">'
    for point in range(1, BAR):
        yield _text(mover.base(point) - _inward(mover.base(point)) * 9 + 4j, point)
    yield "</g>"


def _checkers(seat: _Seat, stacks: dict[int, int], off: int) -> Iterator[str]:
    paint = seat.paint
    if stacks:
        # A stroke of no length with round caps is a disc.
        discs = "".join(
            f"M{_xy(seat.place(point, height + 1))}h0"
            for point, count in stacks.items()
            for height in range(min(count, _SHOWN))
        )
        layers = ((paint.rim, _CHECKER), (paint.face, _CHECKER - 2), (paint.ring, 16))
        yield from (_stroked(discs, colour, size) for colour, size in layers)
    if off:
        slabs = "".join(f"M{_xy(seat.place(OFF, height + 1) - 9)}h18" for height in range(off))
        yield _stroked(slabs, paint.face, _SLAB - 1.5)
    yield f'<g font-size="12" font-weight="bold" fill="{paint.ink}">'
    for point, count in stacks.items():
        if count > _SHOWN:
            yield _text(seat.place(point, count) + 4j, count)
    if off:
        yield _text(seat.place(OFF, 17) + 4j, off, f' fill="{_LABEL}"')
    yield "</g>"


def _dice(seat: _Seat, dice: tuple[int, int]) -> Iterator[str]:
    middle = complex(_WIDTH / 2 + 3.5 * _COLUMN, _HEIGHT / 2)
    pips = ""
    for face, centre in zip(dice, (middle - 17, middle + 17), strict=True):
        yield (
            f'<rect x="{centre.real - 13:g}" y="{centre.imag - 13:g}" width="26" height="26" '
            f'rx="5" fill="{seat.paint.face}" stroke="{seat.paint.rim}"/>'
        )
        for row, column in (divmod(int(cell), 3) for cell in _PIPS[face]):
            pips += f"M{_xy(centre + 7 * complex(column - 1, row - 1))}h0"
    yield _stroked(pips, seat.paint.ink, 5)


def _arrows(seat: _Seat, position: Board, steps: Sequence[tuple[int, int]]) -> Iterator[str]:
    heights = Counter({**position.mine, OFF: position.off[0]})
    curves = ""
    for source, target in steps:
        heights[target] += 1
        start, end = seat.place(source, heights[source]), seat.place(target, heights[target])
        heights[source] -= 1
        # Bowed towards the middle of the board, clear of the stacks in between.
        middle, bow = (start + end) / 2, (end - start) * 0.22j
        bend = min(middle + bow, middle - bow, key=lambda at: abs(at.imag - _HEIGHT / 2))
        start += 10 * (bend - start) / abs(bend - start)  # Clear of the stack's count.
        back = 10 * (bend - end) / abs(bend - end)
        curves += f"M{_xy(start)}Q{_xy(bend)} {_xy(end)}"
        curves += f"M{_xy(end + back * (0.9 + 0.5j))}L{_xy(end)} {_xy(end + back * (0.9 - 0.5j))}"
    if curves:
        yield '<g fill="none" stroke-linejoin="round">'
        yield _stroked(curves, "#fff", 6) + _stroked(curves, _ARROW, 3.5)
        yield "</g>"


def _inward(at: complex) -> complex:
    return 1j if at.imag < _HEIGHT / 2 else -1j


def _xy(at: complex) -> str:
    return f"{round(at.real)} {round(at.imag)}"


def _filled(outlines: Iterable[str], colour: str) -> str:
    return f'<path d="{"".join(outlines)}" fill="{colour}"/>'


def _stroked(path: str, colour: str, width: float) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width:g}"/>'


def _text(at: complex, number: int, attributes: str = "") -> str:
    return f'<text x="{round(at.real)}" y="{round(at.imag)}"{attributes}>{number}</text>'
