"""The page with no server: from a plain static host, and then offline."""

import shutil
import subprocess

import pytest

import nardy
import needs
from built_js import NODE, PACKAGE, SITE, hosting
from visitor import MIDDLE, Visitor, expect

CACHED = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"


@pytest.fixture
def visit(browser):
    """A first visit by phone. It fails its test if a page throws, or asks another host."""
    faults = []
    viewport = {"width": 360, "height": 640}
    with browser.new_context(viewport=viewport, has_touch=True, reduced_motion="reduce") as context:

        def first_visit(host):
            own = (host.address, "blob:", "data:")
            context.on("weberror", lambda event: faults.append(event.error))
            context.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
            return Visitor(context.new_page(), host.address)

        yield first_visit
    assert faults == []


def wait_until_kept(page):
    page.evaluate(
        """navigator.serviceWorker.controller ? null : new Promise((resolve) => {
            navigator.serviceWorker.oncontrollerchange = () => resolve();
        })"""
    )


def play_any_move(page):
    game = page.match().games[0]
    page.move(*game.view.steps(game.position.legal_moves(game.dice)[0].steps))
    page.press("End turn")
    expect(page.turns.nth(len(game.history))).to_be_attached()


def test_offline_a_game_against_level_5_is_played_and_reviewed(visit):
    with hosting(SITE) as host:
        first = visit(host).go("play")
        wait_until_kept(first)
    page = first.another_tab()
    first.close()
    page.context.set_offline(True)

    # The pauses in which a player sees the engine's dice would be most of this test's time.
    page.add_init_script(
        "{ const set = setTimeout; window.setTimeout = (call, ms) => "
        "set(call, ms < 1000 ? ms / 20 : ms) }"
    )
    page.go("play").press("5", "Begin")
    banner, my_move = page.locator(".banner:visible"), page.status.filter(has_text="Your move")
    while banner.or_(my_move).first.wait_for() or not banner.is_visible():
        play_any_move(page)
    assert page.match().games[0].ending == "bear_off"
    assert "nardy 5" in page.match().players

    page.press("Review")
    expect(page.rows.first).to_be_visible()
    (stored,) = page.stored("reviews")
    (game,) = page.stored("games")
    assert (
        stored["review"] == nardy.command({"command": "review", "record": game["record"]})["result"]
    )


def test_it_can_be_installed(visit):
    with hosting(SITE) as host:
        page = visit(host).go("play")
        session = page.context.new_cdp_session(page.page)
        faults = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert session.send("Page.getAppManifest")["url"] == f"{host.address}manifest.json"
    assert [each["errorId"] for each in faults if each["errorId"] != "in-incognito"] == []


def test_a_link_opens_and_weights_that_failed_are_fetched_again(visit, tmp_path):
    site = shutil.copytree(SITE, tmp_path / "site")
    weights = site / "weights"
    away = weights.rename(tmp_path / "away")
    with hosting(site) as host:
        page = visit(host).go("analyse", position=MIDDLE, dice=31)
        expect(page.get_by_role("alert").first).to_contain_text("could not be fetched")
        away.rename(weights)
        page.go("analyse", position=MIDDLE, dice=42)
        best = nardy.analyse(nardy.Position.parse(MIDDLE), (4, 2))[0]
        expect(page.rows.first).to_contain_text(str(best.move))


def test_json_is_imported_and_other_files_name_the_command_that_converts_them(visit, tmp_path):
    mat = needs.STORED / "match-1-long.mat"
    with hosting(SITE) as host:
        page = visit(host).go("games")
        page.import_files(mat, needs.STORED / "match-1-long.json")
        expect(page.get_by_role("alert")).to_contain_text(f'nardy convert "{mat.name}" -o')
        expect(page.locator(".games")).to_contain_text(nardy.read_match(mat).players[0])
        page.locator(".games a").first.click()
        expect(page.rows.first).to_be_visible()


def test_a_new_release_takes_over_whole_and_keeps_the_games(visit, tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "package")
    with (package / "engine.js").open("a") as file:
        file.write("globalThis.isNewRelease = true;\n")
    later = tmp_path / "later"
    tools = {"PATH": str(NODE.parent)}
    subprocess.run([NODE, needs.ROOT / "js/tools/site.js", package, later], env=tools, check=True)
    is_waiting = "async () => Boolean((await navigator.serviceWorker.ready).waiting)"

    with hosting(SITE) as host:
        page = visit(host).go("play")
        page.press("Record a game", "Begin")
        page.record(((6, 5), (24, 13)))
        wait_until_kept(page)
        files = page.evaluate(CACHED)

        host.folder, host.sent = later, []
        page.evaluate("async () => void await (await navigator.serviceWorker.ready).update()")
        while not page.evaluate(is_waiting):
            page.wait_for_timeout(50)
        assert {name for name, _ in host.sent} == {"service_worker.js", "app.js"}

        other = page.another_tab().go("play")
        expect(other.turns).to_have_text(["24/13"])
        assert other.evaluate("window.isNewRelease") is None, "it waits for the first tab"
        other.close()

    page.reload()
    page.wait_for_function("() => window.isNewRelease")
    expect(page.turns).to_have_text(["24/13"])
    assert page.evaluate(CACHED) == files
