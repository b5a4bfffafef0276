"""Each flow of the page, in a real browser."""

import json
import re
import subprocess
import sys
from urllib.parse import parse_qs, quote

import pytest

import nardy
import needs
from recorded import random_match
from web import chromium, serving

expect = needs.module("playwright.sync_api").expect
expect.set_options(timeout=30_000)

MIDDLE = "long 24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8"


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, server):
    """Fails its test if a page throws, or asks anything of another server."""
    contexts, faults = [], []

    def open_page(address="", *, locale="en", phone=False, at=server):
        size = {"width": 360, "height": 740} if phone else {"width": 1280, "height": 900}
        contexts.append(browser.new_context(locale=locale, viewport=size, has_touch=phone))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on(
            "request",
            lambda r: r.url.startswith((at.address, "blob:", "data:")) or faults.append(r.url),
        )
        page.goto(at.address + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def point(page, number):
    return page.locator(f"[data-point='{number}']").first


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def in_address(page, field):
    return parse_qs(page.url.partition("?")[2])[field][0]


def kept_match(page, tmp_path):
    record = json.loads(page.evaluate("localStorage.getItem('nardy.game')"))["record"]
    (path := tmp_path / "kept.json").write_text(json.dumps(record))
    return nardy.read_match(path)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_in_russian_on_a_phone_a_position_is_set_up_and_explained(visit):
    page = visit(locale="ru", phone=True)
    press(page, "Расставить")
    for number in (18, 13):
        point(page, number).tap()
    press(page, "Чёрные")
    point(page, 5).tap()
    press(page, "Готово")
    press(page, "Зар 1: 4")
    press(page, "Зар 2: 3")
    position = nardy.Position.parse("24:13 18 13 vs 24:14 17")
    best = nardy.analyse(position, (4, 3))[0]
    expect(page.locator(".choices tbody tr").first).to_contain_text(f"{best.move}глубина 2")
    expect(page.locator(".heat td")).to_have_count(21)
    assert in_address(page, "position") == str(position)
    expect(page.locator(".choices th").last).to_be_visible()
    assert "Марс" in page.locator(".choices th").last.inner_text()
    assert fits(page)
    assert set(re.findall("[A-Za-z]{3,}", page.inner_text("main"))) == {"SVG", "PNG"}


def test_a_half_built_board_says_what_is_wrong(visit):
    page = visit("#analyse?position=backgammon+start")
    press(page, "Set up")
    point(page, 5).click()
    expect(page.get_by_role("alert")).to_have_text("White: too many checkers, 16 of 15.")
    point(page, 6).click(button="right")
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Clear")
    expect(page.get_by_role("alert")).to_have_text("The board is empty.")


def test_a_pasted_id_brings_its_dice_and_stakes(visit):
    page = visit()
    page.get_by_role("textbox").fill("XGID=-b----E-C---eE---c-e----B-:1:1:1:31:1:4:0:7:10")
    page.keyboard.press("Enter")
    expect(page.locator(".choices tbody tr").first).to_contain_text("8/5 6/5")
    assert json.loads(in_address(page, "stakes"))["score"] == [1, 4]
    press(page, "Cube")
    expect(page.locator(".heat td")).to_have_count(36)


def test_moves_are_explored_rolled_out_and_saved(visit):
    page = visit(f"#analyse?position={quote(MIDDLE)}")
    page.get_by_title("3\u20131").click()
    expect(page.locator(".choices tbody tr").first).to_contain_text("depth 2")
    press(page, "Roll out")
    expect(page.locator(".bar-of-error").first).to_be_visible()
    press(page, "Stop")
    for kind, start in (("SVG", b"<svg"), ("PNG", b"\x89PNG")):
        with page.expect_download() as saved:
            press(page, f"Save {kind}")
        assert saved.value.path().read_bytes().startswith(start)
    name = page.locator(".choices .shown button").inner_text()
    press(page, "Play it")
    expect(page.get_by_role("button", name="On roll: Black")).to_have_attribute(
        "aria-pressed", "true"
    )
    position = nardy.Position.parse(MIDDLE)
    assert in_address(page, "position") == str(position.play(position.parse_move(name, (3, 1))))
    page.go_back()
    assert in_address(page, "position") == MIDDLE


def test_a_real_game_is_recorded_by_mouse_and_keyboard_and_outlives_its_server(visit, tmp_path):
    with serving() as first:
        page = visit("#play", at=first)
        page.get_by_label("Opponent").select_option("0")
        for name in ("Begin", "Die 1: 6", "Die 2: 5"):
            press(page, name)
        point(page, 24).click()
        expect(page.locator(".lit")).to_have_count(3)
        point(page, 18).click()
        point(page, 24).drag_to(point(page, 19))
        expect(page.get_by_role("alert")).to_contain_text("No more checkers may leave the head")
        press(page, "Undo")
        point(page, 24).drag_to(point(page, 13))
        press(page, "End turn")
        expect(page.locator(".last path")).to_have_count(4)
    with serving(port=first.port):
        page.reload()
        press(page, "Die 1: 2")
        press(page, "Die 2: 1")
        point(page, 12).focus()
        for key in ("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        press(page, "End turn")
        expect(page.locator(".log p")).to_have_text(["65 24/13", "21 12/9"])
        with page.expect_download() as saved:
            press(page, "Save .mat")
        assert [turn.notation for turn in nardy.read_match(saved.value.path()).games[0].turns] == [
            "24/13",
            "24/21",
        ]


def test_a_game_at_level_3_leads_to_its_review_and_a_drill(visit, tmp_path):
    start = nardy.Position.parse("9:2 6:2 2 vs 6:3 5:2")
    page = visit(f"#analyse?position={quote(str(start))}&dice=33", locale="ru", phone=True)
    press(page, "Играть отсюда")
    page.get_by_label("Предупреждать").check()
    press(page, "Начать")
    press(page, "Подсказка")
    expect(page.locator("#hint")).to_contain_text("Лучше всего")
    end, over = (
        page.get_by_role("button", name=name) for name in ("Завершить ход", "Разобрать партию")
    )
    warned = False
    while not over.is_visible():
        game = kept_match(page, tmp_path).games[0]
        worst = nardy.analyse(game.position, game.dice)[-1]
        for source, target in worst.move.steps:
            point(page, source).tap()
            point(page, target).tap()
        end.click()
        if worst.loss >= 0.08:
            press(page, "Всё равно сыграть")
            warned = True
        expect(page.locator(".log p").nth(len(game.turns))).to_be_visible()
        expect(end.or_(over)).to_be_visible()
    assert warned
    assert fits(page)
    over.click()
    page.get_by_role("button", name="Тренировать ошибки: Вы").click()
    mistake = nardy.review(kept_match(page, tmp_path)).players[0].mistakes[0]
    for source, target in mistake.best.move.steps:
        point(page, source).tap()
        point(page, target).tap()
    press(page, "Проверить")
    expect(page.get_by_role("alert")).to_contain_text("Верно!")


def test_a_file_is_reviewed_and_any_decision_goes_to_analyse(visit, tmp_path):
    hostile = "<img src=x onerror=alert(1)>"
    match = random_match(
        3, 1, players=(hostile, "Bob"), position=nardy.Position.parse("hypergammon"), rules=None
    )
    match.write(path := tmp_path / "a.json")
    page = visit("#review")
    page.set_input_files("input[type=file]", path)
    expect(page.locator("h1 bdi").first).to_have_text(hostile)
    assert page.locator("img").count() == 0
    page.keyboard.press("ArrowRight")
    page.click("text=Analyse this")
    expect(page.locator("#findings .choices")).to_be_visible()
    assert in_address(page, "position") == str(match.games[0].turns[1].position)


def test_text_that_is_no_position_stays_to_be_corrected(visit):
    page = visit(locale="ru", phone=True)
    page.get_by_role("textbox").fill("24:13 18 13 против")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("удалось прочитать")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_role("textbox")).to_have_value("24:13 18 13 против")


def test_error_bars_leave_a_phone_its_mars_column(visit):
    page = visit(f"#analyse?position={quote(MIDDLE)}&dice=42", locale="ru", phone=True)
    press(page, "Роллаут")
    expect(page.locator(".bar-of-error").first).to_be_visible()
    press(page, "Стоп")
    assert fits(page)


def test_the_terminal_names_the_engines_move_as_the_page_does(server, tmp_path):
    line = [sys.executable, "-m", "nardy", "play", "--level", "1", "--own-dice"]
    said = subprocess.check_output(line, input="12\n65\nquit\n", text=True, cwd=tmp_path)
    (move,) = server.ask("moves", position="start", dice="65", seat=1)["moves"]
    assert f"nardy plays 65: {move['seen']['name']}." in said


def test_a_resignation_shows_its_price_and_can_end_a_match(visit):
    page = visit(f"#analyse?position={quote('24:15 vs 2:3')}&dice=21")
    press(page, "Play from here")
    page.get_by_label("Format").select_option("2")
    for name in ("Begin", "Resign", "Play on", "Resign", "Give up 2 points"):
        press(page, name)
    expect(page.get_by_role("status")).to_have_text("nardy 3 wins 2 points. The match is over.")


def test_a_record_from_a_position_keeps_its_side_dice_and_stakes(visit, tmp_path):
    stakes = {"cube": 1, "owner": None, "match_length": 0, "score": [0, 0], "beavers": True}
    page = visit(f"#analyse?position={quote(MIDDLE)}&seat=1&dice=31&stakes={json.dumps(stakes)}")
    press(page, "Play from here")
    page.get_by_label("Opponent").select_option("0")
    press(page, "Begin")
    expect(page.get_by_role("status")).to_have_text("Black: 3\u20131 to play.")
    press(page, "Resign")
    expect(page.get_by_role("button", name="Give up")).to_have_count(2)
    press(page, "Give up 2 points")
    expect(page.get_by_role("status")).to_have_text("White wins 2 points.")
    assert kept_match(page, tmp_path).games[0].stakes.beavers
    press(page, "Next game")
    expect(page.get_by_role("button", name="White starts")).to_be_visible()


def test_the_keyboard_enters_from_the_bar_and_keeps_its_place(visit):
    page = visit(f"#analyse?position={quote('backgammon bar 6:14 vs 6:15')}&dice=21")
    press(page, "Play from here")
    press(page, "Begin")
    point(page, 25).focus()
    for key in ("Enter", "Tab", "Tab", "ArrowDown", "ArrowUp", "ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(end := page.get_by_role("button", name="End turn")).to_be_enabled()
    end.press("Enter")
    expect(page.locator(".log p").first).to_have_text("21 bar/22")
    expect(page.locator(".log p")).to_have_count(2)
    expect(page.locator("main :focus")).to_have_count(1)


def test_cube_mistakes_are_drilled(visit, tmp_path):
    match = nardy.Match(players=("Ann", "Bob"), position=nardy.Position.parse("6:5 vs 6:12"))
    game = match.new_game()
    game.start(player=0)
    game.roll((6, 6))
    game.play("6/off(4)")
    game.double()
    game.drop()
    match.write(path := tmp_path / "a.json")
    page = visit("#review")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file")
    chooser.value.set_files(path)
    page.get_by_role("button", name="Drill mistakes: Ann").click()
    expect(page.locator(".status")).to_have_text("White. The opponent doubles. Take it?")
    press(page, "drop")
    expect(page.get_by_role("alert")).to_contain_text("Best: take")
    for name in ("Next", "Repeat the missed ones", "take"):
        press(page, name)
    expect(page.get_by_role("alert")).to_contain_text("Right!")
    page.get_by_role("link", name="Analyse this").click()
    expect(page.locator("#findings .heat")).to_be_visible()


def test_every_phrase_has_both_languages_with_the_same_blanks(visit):
    phrases = visit().evaluate("import('./phrases.js').then(({ PHRASES }) => [...PHRASES])")
    blanks = {key: [set(re.findall(r"\{(\d)", text)) for text in texts] for key, texts in phrases}
    assert [key for key, (english, russian) in blanks.items() if english != russian] == [
        "fault.text"
    ]
