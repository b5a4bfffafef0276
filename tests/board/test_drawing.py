from xml.etree import ElementTree

import pytest

from nardy import BACKGAMMON, LONG, InvalidArgumentError, Position


def paths(svg, width):
    """The outlines that are stroked this wide, by their colour."""
    found = ElementTree.fromstring(svg).iterfind(f".//{{*}}path[@stroke-width='{width}']")
    return {path.get("stroke"): path.get("d") for path in found}


def test_the_diagram_shows_every_checker():
    assert Position.parse("backgammon bar 24 6:7 vs 13:2 3").diagram().splitlines() == [
        " 13 14 15 16 17 18  19 20 21 22 23 24",
        "+------------------+------------------+  O  29 pips, 12 off",
        "| .  .  .  .  .  . | .  .  .  O  .  X |",
        *["|                  |                  |"] * 5,
        "|                  | 7                |",
        *["|                  | X                |"] * 2,
        "| O                | X                |",
        "| O  .  .  .  .  . | X  .  .  .  .  . |",
        "+------------------+------------------+  X  91 pips, 1 on the bar, 6 off, on roll",
        " 12 11 10  9  8  7   6  5  4  3  2  1",
    ]


@pytest.mark.parametrize("rules", [LONG, BACKGAMMON], ids=str)
def test_flipping_every_other_turn_keeps_the_checkers_in_place(rules):
    position = Position.parse("24:3 18 2:7 vs 20:2 9", rules)
    checkers = paths(position.svg(), 26)
    assert [discs.count("M") for discs in checkers.values()] == [9, 3]
    assert paths(position.swapped().svg(flipped=True), 26) == checkers


def test_a_move_is_an_arrow_for_each_step_and_dice_show_their_pips():
    position = Position.start(BACKGAMMON)
    svg = position.svg(move=position.parse_move("8/5(2) 6/3(2)", (3, 3)), dice=(3, 3))
    assert [arrows.count("Q") for arrows in paths(svg, 3.5).values()] == [4]
    assert [pips.count("M") for pips in paths(svg, 5).values()] == [6]
    assert svg._repr_svg_() == svg
    assert position._repr_svg_() == position.svg()


def test_a_move_of_another_position_is_not_drawn():
    with pytest.raises(InvalidArgumentError, match="another position"):
        Position.start(LONG).svg(move=Position.start(BACKGAMMON).legal_moves((2, 1))[0])
