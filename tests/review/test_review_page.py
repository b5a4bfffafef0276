"""The review's page, in a real browser."""

import pytest

import nardy
from recorded import random_match
from web import chromium

HOSTILE = '<img src=x onerror=alert(1)></script>"&'


@pytest.fixture(scope="module")
def result():
    players = (HOSTILE, "W" * 60)
    return nardy.review(
        random_match(21, 0, games=2, players=players, tags={"Event": HOSTILE}), depth=0
    )


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def path(result, tmp_path_factory):
    result.write(path := tmp_path_factory.mktemp("page") / "review.html")
    return path


@pytest.fixture
def page(browser, path):
    """Fails its test if the page throws, opens a dialog or asks for another file."""
    page, events = browser.new_page(), []
    page.on("pageerror", events.append)
    page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: events.append(request.url.partition("#")[0]))
    page.goto(path.as_uri())
    page.wait_for_selector("#viewer")
    yield page
    page.close()
    assert set(events) == {path.as_uri()}


def assert_shows(page, decision):
    assert f"Game {decision.game + 1}, turn {decision.turn + 1}" in page.inner_text("#verdict")
    assert page.inner_text("#verdict .played button") == decision.played.name
    assert page.text_content("#board title") == str(decision.position)
    assert decision.played.name in page.inner_text(".moves [aria-current]")


def test_keys_step_and_jump(page, result):
    first, *later = result.decisions
    blunders = [each for each in later if each.grade == "blunder"]
    for key, expected in (
        ("ArrowLeft", first),
        ("b", blunders[0]),
        ("b", blunders[1]),
        ("Shift+B", blunders[0]),
        ("g", result.games[1].decisions[0]),
        ("Shift+G", first),
        ("ArrowRight", next(each for each in later if each.grade or each.kind == "play")),
        ("ArrowLeft", first),
    ):
        page.keyboard.press(key)
        assert_shows(page, expected)


def test_jumps_can_keep_to_one_player(page, result):
    page.select_option("#viewer select", "1")
    theirs = [each for each in result.decisions[1:] if each.player == 1 and each.grade]
    for expected in theirs[:3]:
        page.click("text=Next error")
        assert_shows(page, expected)


def test_a_mistake_card_opens_its_move_and_the_arrows_can_switch(page, result):
    page.click(".worst a")
    assert_shows(page, result.players[0].mistakes[0])
    page.reload()
    assert_shows(page, result.players[0].mistakes[0])
    page.click(".moves :is(.error, .blunder):has-text('/')")
    played = page.inner_html("#board .arrows")
    page.keyboard.press("m")
    assert page.inner_html("#board .arrows") != played
    assert page.locator(".choices tbody tr").first.get_attribute("class") == "shown"


def test_the_graph_leads_to_its_moves(page, result):
    page.locator(".graph .dot").last.click()
    assert_shows(page, [each for each in result.games[0].decisions if each.grade][-1])


def test_names_stay_text(page):
    assert page.inner_text("h1 bdi") == HOSTILE
    assert HOSTILE in page.title()
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("width", [320, 768, 1280])
def test_nothing_overflows(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator("#board").bounding_box()["width"] >= min(width - 20, 500)


def test_it_speaks_russian_too(page):
    page.click("text=Русский")
    assert "Партия 1, ход 1" in page.inner_text("#verdict")
