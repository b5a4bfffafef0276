"""The analysis board: setting up, lines, findings and sharing."""

import json
import re

import pytest

import nardy
from visitor import MIDDLE, expect

XGID = "XGID=-b----E-C---eE---c-e----B-:1:1:1:31:1:4:0:7:10"
MONEY = {"cube": 1}


def test_a_position_is_set_up_by_dragging_and_pressing(visit):
    page = visit().go("analyse", position="start")
    page.press("Set up")
    page.point(24).drag_to(page.point(18))
    page.point(13).click()
    page.point(12).drag_to(page.point(5))
    page.press("Black on roll", "Done", "Die 3", "Die 4")
    position = nardy.Position.parse("24:14 17 vs 24:13 18 13")
    expect(page.locator(".choices th").first).to_contain_text("depth 2")
    expect(page.rows.first).to_contain_text(str(nardy.analyse(position, (4, 3))[0].move))
    expect(page.locator(".position input")).to_have_value(str(position))

    # The box, the moves and the points' numbers are all black's, and the box takes what it shows.
    expect(page.point(5)).to_have_attribute("aria-label", "Point 17, Black 1")
    page.paste(str(position).replace("17", "16"))
    expect(page.point(4)).to_have_count(0)  # No dice, so nothing to move.
    page.press("Die 3", "Die 4")
    expect(page.point(4)).to_have_attribute("aria-label", "Point 16, Black 1")


def test_faults_are_told_in_russian(visit):
    page = visit(locale="ru", size="phone").go("analyse", position="backgammon start")
    page.paste("24:13 18 13 против")
    expect(page.get_by_role("alert")).to_contain_text("«vs»")
    expect(page.locator(".position input")).to_have_value("24:13 18 13 против")
    page.paste("24:13 18 vs 24:15")
    expect(page.get_by_role("alert")).to_contain_text("Белые: выброшено 1")
    page.press("Открыть как есть")
    expect(page.locator(".position input")).to_have_value("long 24:13 18 off:1 vs 24:15")
    page.go_back()
    expect(page.locator(".position input")).to_have_value(re.compile("^backgammon"))
    page.press("Расставить")
    page.point(5).tap()
    expect(page.get_by_role("alert")).to_have_text("Белые: слишком много шашек, 16 из 15.")
    expect(page.button("Готово")).to_be_disabled()
    page.press("Очистить")
    expect(page.get_by_role("alert")).to_have_text("На доске нет шашек.")


def test_an_id_brings_its_terms_and_leaves_none_behind(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"]).go("analyse")
    page.paste(XGID)
    expect(page.rows.first).to_contain_text("8/5 6/5")
    expect(page.get_by_label("Cube 2")).to_be_visible()
    expect(page.locator(".points")).to_have_text(["4/7", "1/7"])

    page.press("Share", "Copy: XGID")
    expect(page.get_by_role("dialog")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert nardy.Situation.parse(copied) == nardy.Situation.parse(XGID)
    link = page.get_by_label("Link", exact=True).input_value()
    picture = page.download("Save SVG").read_text()
    assert all(text in picture for text in ("White to play 3\u20131", "4/7", "167 pips", "Cube 2"))
    assert "8/5" not in picture
    assert "arrows" not in picture
    page.get_by_label("With the answer").check()
    assert "Best: 8/5 6/5" in page.download("Save SVG").read_text()
    assert page.download("Save PNG").read_bytes().startswith(b"\x89PNG")

    page.press("Close")
    page.paste("backgammon start")
    expect(page.locator(".terms")).to_have_text("for points · no cube")
    expect(page.locator(".cube")).to_have_count(0)

    stranger = visit()
    stranger.goto(link)
    expect(stranger.status).to_have_text("White to play 3\u20131")
    expect(stranger.locator(".points")).to_have_text(["4/7", "1/7"])


def test_lines_branch_and_outlive_a_reload_and_a_deletion(visit):
    page = visit().go("analyse", position="start", dice=65)
    page.point(24).drag_to(page.point(13))
    expect(page.status).to_contain_text("Black on roll")
    page.press("Flip the board", "Die 2", "Die 1")
    page.move((12, 9))
    expect(page.turns).to_have_text(["24/13", "24/21"])
    page.keyboard.press("ArrowLeft")
    expect(page.rows.first).to_contain_text("played")
    page.press("Die 6", "Die 3")
    expect(page.status).to_have_text("Black to play 6\u20133")
    page.move((12, 3))
    expect(page.locator(".variation button.turn")).to_have_text(["6324/15"])
    expect(page.status).to_contain_text("White on roll")

    page.reload()
    expect(page.turns).to_have_text(["24/13", "24/21", "24/15"])
    expect(page.locator(".bottom .who")).to_have_text("Black")
    page.turns.first.click()
    expect(page.status).to_have_text("24/13")
    page.press("More", "Delete this line from here")
    expect(page.turns).to_have_count(0)
    page.press("Restore")
    expect(page.turns).to_have_count(3)


@pytest.mark.parametrize(("way", "move"), [("Hit on 18", "24/18*/14"), ("By way of 20", "24/14")])
def test_a_drag_that_could_hit_on_the_way_asks(visit, way, move):
    page = visit().go("analyse", position="backgammon 24 6:14 vs 7 6:14", dice=64)
    page.point(24).drag_to(page.point(14))
    page.press(way)
    expect(page.turns).to_have_text([move])


def test_why_names_the_replies_that_speak_for_the_better_move(visit):
    page = visit().go("analyse", position=MIDDLE, dice=31)
    expect(page.locator(".choices th").first).to_contain_text("depth 2")
    page.rows.nth(3).click()
    page.press("Why")
    best, *_, other = nardy.analyse(nardy.Position.parse(MIDDLE), (3, 1))[:4]
    expect(page.locator(".findings h3")).to_have_text(
        f"{best.move} gains {other.loss:.3f} on {other.move}"
    )
    replies = nardy.compare_moves(best.move, other.move, depth=1)
    shares = sorted((each.gain * len(set(each.dice)) / 36 for each in replies), reverse=True)
    expect(page.locator(".replies td b")).to_have_text([f"{each:+.3f}" for each in shares[:4]])


def test_a_verdict_in_doubt_says_so(visit, tmp_path):
    position = nardy.Position.parse(MIDDLE)
    _, *others = nardy.analyse(position, (6, 4))[:5]
    rivals = [each for each in others if each.in_doubt]
    assert 0 < len(rivals) < 4
    page = visit().go("analyse", position=MIDDLE, dice=64)
    expect(page.rows.filter(has_text="may be best")).to_contain_text([str(r.move) for r in rivals])
    expect(page.locator("p.doubt")).to_contain_text(f"about {rivals[0].loss_uncertainty:.3f}")
    page.press("Die 4", "Die 2")
    expect(page.status).to_contain_text("4\u20132")
    expect(page.locator(".choices th").first).to_contain_text("depth 2")
    expect(page.locator(".doubt")).to_have_count(0)

    match = nardy.Match(position=position, cube_limit=1)
    game = match.new_game()
    game.start(player=0)
    game.roll((4, 3))
    game.play(nardy.analyse(position, (4, 3))[2].move)
    review = nardy.review(match).to_dict()
    review["games"][0]["decisions"][0]["in_doubt"] = True
    (path := tmp_path / "review.json").write_text(json.dumps(review))
    page.go("games").import_files(path)
    page.locator("a.title").click()
    expect(page.status).to_contain_text("in doubt")


def test_a_cube_is_rolled_out_while_the_player_is_elsewhere_and_then_turned(visit):
    race = "backgammon 8 3 vs 9 2"
    page = visit().go("analyse", position=race, stakes=MONEY)
    page.press("Roll out")
    page.get_by_role("link", name="My games").click()
    page.get_by_role("link", name="Analyse").click()
    expect(page.button("Roll out longer")).to_be_visible()
    expect(page.button("Stop")).to_have_count(0)
    page.reload()
    cube = nardy.analyse_cube(nardy.Position.parse(race), trials=1296)
    expect(page.rows.first).to_contain_text(f"{cube.no_double:+.3f}±{cube.no_double_stderr:.3f}")
    page.press("By score")
    expect(page.locator(".scores td")).to_have_count(36)
    page.press("Cube", "Double", "Take")
    expect(page.turns).to_have_text(["double", "take"])
    expect(page.locator(".findings h3")).to_have_text("White cannot double.")
    assert json.loads(page.in_address("stakes"))["owner"] == "theirs"


def test_a_rollout_of_moves_is_stopped_and_keeps_what_it_found(visit):
    page = visit().go("analyse", position=MIDDLE)
    page.get_by_title("3\u20131").click()
    page.press("Roll out")
    expect(page.locator(".stderr").first).to_be_visible()
    page.evaluate("document.querySelector('[aria-label=Stop]')?.click()")  # Unless it is done.
    page.reload()
    expect(page.locator(".choices th").first).to_have_text(re.compile(r"\d+ trials"))
