"""Nothing is lost: over visits, between tabs, in a full store, and from one browser to another."""

import json
import re

import nardy
from needs import STORED
from visitor import LAST_TURN, MIDDLE, expect

HOSTILE = "<img src=x onerror=alert(1)>"


def dropped_cube(names, date):
    """The first player drops a double that the second should not have made."""
    position = nardy.Position.parse("6:5 vs 6:12")
    match = nardy.Match(players=names, position=position, tags={"EventDate": date})
    game = match.new_game()
    game.start(player=0)
    game.roll((6, 6))
    game.play("6/off(4)")
    game.double()
    game.drop()
    return match


def recording(page):
    page.go("play").press("Record a game", "Begin")
    page.record(((6, 5), (24, 13)))
    return page


def test_five_games_over_two_visits_are_found_explored_and_drilled(visit):
    page = visit(locale="ru", size="phone")
    for count in (3, 2):
        for number in range(count):
            is_blunder = (count, number) == (3, 1)
            page.go("play", position=LAST_TURN, dice=42, seat=1).press("Начать")
            page.move(*[(16, 14), (14, 0)] if is_blunder else [(16, 0), (14, 0)])
            page.press("Завершить ход")
            expect(page.locator(".banner")).to_contain_text("nardy" if is_blunder else "Вы")
        page, earlier = page.another_tab(), page
        earlier.close()

    page.go("games")
    expect(page.locator(".games .figure b")).to_have_text(["0.0", "0.0", "0.0", "1000.0", "0.0"])
    expect(page.locator(".chart .dot")).to_have_count(5)
    page.get_by_role("link", name="Поражение").tap()
    expect(page.status).to_contain_text("Зевок \u22122.000")
    expect(page.locator(".bottom .disc.seat1")).to_be_visible()
    expect(page.rows).to_contain_text(["4/выброс 2/выброс", "4/выброссыграно"])
    page.move((16, 0), (14, 0))
    expect(page.locator(".variation button.turn")).to_have_text("424/выброс 2/выброс")
    assert not re.findall("[A-Za-z]{3,}", re.sub("nardy|XGID", "", page.inner_text("body")))

    later = page.another_tab().go("drill")
    expect(later.status).to_have_text("Выпало 4\u20132. Найдите лучший ход.")
    later.move((16, 0), (14, 0))
    later.press("Проверить")
    expect(later.status).to_have_text("Верно!")
    expect(later.locator(".panel")).to_contain_text("1 из 1")
    later.reload()
    expect(later.locator("main")).to_contain_text("Всё решено")


def test_two_tabs_follow_one_game_and_a_new_one_erases_nothing(visit):
    first = recording(visit())
    second = first.another_tab().go("play")
    second.record(((2, 1), (12, 9)), count=1)
    expect(first.turns).to_have_text(["24/13", "24/21"])

    # A tab that has slept through the news may not put its own turn in place of the other's.
    asleep = first.another_tab()
    asleep.add_init_script("BroadcastChannel.prototype.addEventListener = () => {}")
    expect(asleep.go("play").turns).to_have_count(2)
    first.record(((4, 3), (13, 6)), count=2)
    asleep.press("Die 1", "Die 1")
    expect(asleep.get_by_role("alert")).to_contain_text("another tab")
    expect(asleep.turns).to_have_text(["24/13", "24/21", "13/6"])

    second.press("More", "New game", "Begin")
    expect(second.button("White starts")).to_be_visible()
    counts = [len(game["record"]["games"][0]["turns"]) for game in second.stored("games")]
    assert sorted(counts) == [0, 3]


def test_a_full_store_is_shown_and_the_game_is_saved_once_there_is_room(visit):
    page = visit()
    control = page.context.new_cdp_session(page.page)
    origin = re.match(r"\w+://[^/]+", page.site)[0]
    page.go("games")
    expect(page.button("Play a game")).to_be_visible()
    control.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    recording(page)
    expect(page.locator(".alarm")).to_contain_text("storage is full")
    assert page.stored("games") == []
    (game,) = json.loads(page.download("Export").read_text())["games"]
    assert game["record"]["games"][0]["turns"][0]["move"] == "24/13"

    control.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    page.press("Try again")
    expect(page.locator(".alarm")).to_be_empty()
    page.reload()
    expect(page.turns).to_have_text(["24/13"])


def test_the_game_of_release_0_1_0_is_taken_over(visit):
    stored = (STORED / "page-game-1.json").read_text()
    page = visit().go("games")
    page.evaluate("(text) => localStorage.setItem('nardy.game', text)", stored)
    page.go("play").reload()
    turns = json.loads(stored)["record"]["games"][0]["turns"]
    expect(page.turns).to_have_text([turn["move"] for turn in turns])
    expect(page.status).to_have_text("Your move: 2\u20132")
    assert page.evaluate("localStorage.getItem('nardy.game')") is None


def test_a_library_of_version_1_opens_whole(visit):
    page = visit().go("games")
    page.import_files(STORED / "page-library-1.json")
    expect(page.locator(".games .figure")).to_have_text(["", "PR 1000.0"])
    page.get_by_role("link", name="Lost").click()
    expect(page.turns).to_contain_text(["4/off", "4/off 2/off"])
    page.go("games").get_by_role("link", name="Удваивать?").click()
    expect(page.locator(".choices th").first).to_contain_text("1296 trials")
    expect(page.go("play").turns).to_have_text(["24/13"])
    assert [card["misses"] for card in page.stored("drills")] == [1]


def test_many_files_are_taken_and_missed_cubes_come_back(visit, tmp_path):
    paths = [tmp_path / name for name in ("a.json", "again.json", "b.review.json", "junk.json")]
    dropped_cube(("Ann", HOSTILE), "2025.03.08").write(paths[0])
    nardy.review(nardy.read_match(paths[0])).write(paths[1])
    nardy.review(dropped_cube(("Cy", "Ann"), "9.4.2025")).write(paths[2])
    paths[3].write_text('{"format": "nardy-match", "version": 99}')
    page = visit().go("games")
    page.import_files(*paths)
    expect(page.get_by_role("alert")).to_have_text(
        [re.compile("again.json: .* already"), re.compile("junk.json: .* later release")]
    )
    expect(page.button("Ann")).to_have_count(2)  # Until then the rows still move.
    page.press("Ann")
    expect(page.locator(".games .title")).to_contain_text(["Won9 Apr 2025", "Lost8 Mar 2025"])
    assert page.locator("img").count() == 0

    page.press("Drill my mistakes")
    expect(page.status).to_have_text("The opponent doubles. Take it?")
    page.press("Drop")
    expect(page.status).to_contain_text("come back soon")
    page.press("Next", "No double")
    expect(page.status).to_have_text("Right!")
    expect(page.locator(".panel")).to_contain_text("1 of 2 done")
    page.reload()
    page.press("Take")
    expect(page.locator(".panel")).to_contain_text("2 of 2 done")
    missed, known = sorted(page.stored("drills"), key=lambda card: card["due"])
    assert (missed["misses"], known["misses"]) == (1, 0)
    page.press("Open in Analyse")
    expect(page.locator(".choices .played")).to_contain_text("double, drop")


def test_a_click_never_passes_to_a_game_that_takes_another_ones_place(visit, tmp_path):
    dropped_cube(("Ann", "Bob"), "2025.03.08").write(older := tmp_path / "older.json")
    dropped_cube(("Cy", "Dee"), "2025.04.09").write(newer := tmp_path / "newer.json")
    page = visit().go("games")
    page.import_files(older)
    pressed = page.button("Bob").element_handle()
    page.import_files(newer)
    expect(page.locator(".games .title")).to_contain_text(["Cy", "Ann"])
    pressed.click()
    expect(page.locator(".games .title")).to_contain_text(["Dee9 Apr 2025", "BobWon8 Mar 2025"])

    dropped_cube(("Bob", "Eve"), "2025.05.10").write(latest := tmp_path / "latest.json")
    page.import_files(latest)
    expect(page.locator(".games .title").first).to_contain_text("EveLost10 May 2025")


def test_a_match_file_is_read_under_the_terms_that_are_chosen(visit, server, tmp_path):
    match = nardy.Match(players=("Аня", "Bob"))
    game = match.new_game()
    game.start(player=0)
    game.roll((6, 5))
    game.play("24/13")
    (path := tmp_path / "club.mat").write_text(match.to_mat(), "cp1251")
    page = visit(at=server.address).go("games")
    page.import_files(path)
    expect(page.get_by_role("alert")).to_contain_text("in another encoding")
    page.get_by_label("Their encoding").select_option("cp1251")
    page.get_by_label("Read match files").select_option("noCube")
    page.import_files(path)
    page.get_by_role("link", name="Аня").click()
    expect(page.locator(".terms")).to_have_text("for points · no cube")


def test_a_library_moves_to_another_browser_and_deleting_is_undone(visit, tmp_path):
    page = recording(visit())
    page.go("analyse", position=MIDDLE, dice=31).press("Play it")
    expect(page.status).to_contain_text("Black on roll")
    page.press("Save the position")
    page.get_by_label("Comment").fill("Block first")
    page.press("Save")
    page.go("games")
    expect(page.locator(".comment")).to_have_text("Block first")
    exported = page.download("Export")
    archive = json.loads(exported.read_text())
    archive["positions"][0]["view"] = None
    (damaged := tmp_path / "damaged.json").write_text(json.dumps(archive))
    (cut := tmp_path / "cut.json").write_text(exported.read_text()[:-9])

    other = visit().go("games")
    other.import_files(damaged, cut)
    expect(other.get_by_role("alert")).to_contain_text(["file is damaged"] * 2)
    assert other.stored("games") == []
    other.import_files(exported)
    other.get_by_role("link", name="Block first").click()
    expect(other.turns).to_have_count(1)

    # The game goes on in two ways. An old file takes nothing back, and a new one adds its branch.
    other.go("play").record(((2, 1), (12, 9)), count=1)
    page.go("play").record(((4, 1), (12, 7)), count=1)
    other.go("games").import_files(exported, page.go("games").download("Export"))
    expect(other.locator(".games article")).to_have_count(2)
    ends = {game["record"]["games"][0]["turns"][-1]["move"] for game in other.stored("games")}
    assert ends == {"24/21", "24/19"}

    other.press("More", "Delete")
    expect(other.locator(".games article")).to_have_count(1)
    other.reload()
    other.get_by_text("Deleted: 1").click()
    other.press("Restore")
    expect(other.locator(".games article")).to_have_count(2)
