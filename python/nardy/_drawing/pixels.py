"""A board as an array of pixels, for the videos of reinforcement learning. It has no lettering."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nardy._drawing import svg
from nardy._drawing.board import Board
from nardy._rules.rules import BAR, OFF


def pixels(position: Board, dice: Sequence[int]) -> NDArray[np.uint8]:
    """`uint8[height, width, 3]`, laid out as the SVG is. A tall stack's checkers overlap."""
    places = np.arange(svg._WIDTH) + 1j * np.arange(svg._HEIGHT)[:, None]
    image = np.empty((*places.shape, 3), np.uint8)

    def paint(colour: str, centre: complex, size: complex, *, is_round: bool = False) -> None:
        low, high = centre - size / 2, centre + size / 2
        box = np.s_[
            max(round(low.imag), 0) : round(high.imag), max(round(low.real), 0) : round(high.real)
        ]
        inside = abs(places[box] - centre) <= (size.real / 2 if is_round else np.inf)
        image[box][inside] = list(bytes.fromhex(colour[1:]))

    middle, mover = complex(svg._WIDTH, svg._HEIGHT) / 2, svg._Seat(position.rules, near=True)
    paint(svg._FRAME, middle, 2 * middle)
    for point in range(1, BAR):
        base = mover.base(point)
        paint(svg._FIELD, base + svg._inward(base) * 76, svg._COLUMN + 152j)
        paint(svg._POINTS[point % 2], base + svg._inward(base) * 62, 8 + 124j)
    for near, stacks, off in zip(
        (True, False), (position.mine, position.theirs), position.off, strict=True
    ):
        seat = svg._Seat(position.rules, near)
        for point, count in stacks.items():
            first, last = seat.place(point, 1), seat.place(point, count)
            for centre in np.linspace(first, last, count):
                paint(seat.paint.rim, centre, svg._CHECKER * (1 + 1j), is_round=True)
                paint(seat.paint.face, centre, (svg._CHECKER - 3) * (1 + 1j), is_round=True)
        for height in range(1, off + 1):
            paint(seat.paint.face, seat.place(OFF, height), 24 + 6j)
    for index, face in enumerate(dice):
        centre = middle + 50 + 32 * index
        paint(mover.paint.face, centre, 26 + 26j)
        for row, column in (divmod(int(cell), 3) for cell in svg._PIPS[face]):
            paint(mover.paint.ink, centre + 7 * complex(column - 1, row - 1), 6 + 6j, is_round=True)
    return image
