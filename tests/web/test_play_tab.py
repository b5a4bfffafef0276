"""Playing the engine, and recording a real game."""

import nardy
from visitor import LAST_TURN, MIDDLE, expect


def test_a_tournament_match_is_played_as_black_with_a_hint_and_undone(visit):
    page = visit().go("play")
    page.evaluate("() => { crypto.getRandomValues = (numbers) => numbers.fill(7) }")  # The seed.
    page.get_by_role("button", name="Russian tournament").click()
    page.press("1", "As Black", "Begin")
    expect(page.locator(".bottom .who")).to_have_text("You")
    for _ in range(2):
        for action in ("Take", "Roll"):
            expect(page.button("Hint")).to_be_enabled()
            if page.button(action).is_visible():
                page.press(action)
        expect(page.status).to_contain_text("Your move")
        game = page.match().games[0]
        page.press("Hint")
        best = nardy.analyse(game.position, game.dice, stakes=game.stakes)[0].move
        expect(page.locator(".choices th").first).to_contain_text("depth 2")
        expect(page.rows.first).to_contain_text(str(best))
        page.move(*game.view.steps(best.steps))
        page.press("End turn")
        expect(page.turns.nth(len(game.history))).to_have_text(str(best))
    match = page.match()
    assert (match.length, match.opening, match.cube_limit) == (7, "both_dice", None)

    first = next(turn for turn in match.games[0].turns if turn.player == 1)
    expect(page.button("Hint")).to_be_enabled()
    page.locator("button.turn:has(.seat1)").first.click()
    page.press("Undo to here")
    expect(page.status).to_have_text("Your move: {}\u2013{}".format(*first.dice))
    assert page.match().games[0].position == first.position


def test_a_real_game_is_recorded_with_names_a_date_and_an_illegal_move(visit):
    page = visit().go("play")
    page.press("Record a game")
    for label, text in (("White", "Ann"), ("Black", "<b>Bob"), ("Date", "2025-03-08")):
        page.get_by_label(label, exact=True).fill(text)
    page.press("Begin", "Die 6", "Die 5")
    page.point(24).click()
    expect(page.locator(".lit")).to_have_count(3)
    page.point(18).click()
    page.point(24).drag_to(page.point(19))
    expect(page.get_by_role("alert")).to_contain_text("No more checkers may leave the head")
    page.press("More", "Enter an illegal move that stood")
    page.move((24, 18), (24, 19))
    expect(page.point(19)).to_have_attribute("aria-label", "Point 19, White 1")
    page.press("End turn")

    expect(page.turns).to_have_count(1)
    page.press("Die 3", "Die 3", "Undo", "Die 2", "Die 1")  # A roll that was entered wrongly.
    page.point(12).focus()
    for key in ("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.press("End turn")
    expect(page.turns.last).to_have_text("24/21")

    match = nardy.read_match(page.download("More", "Save .mat"))
    assert (match.players, match.tags["EventDate"]) == (("Ann", "<b>Bob"), "2025.03.08")
    assert [turn.illegal for turn in match.games[0].turns] == ["head", None]
    page.press("More", "Resign")
    expect(page.get_by_role("button", name="Give up")).to_have_count(2)
    page.press("Give up 1 point")
    expect(page.locator(".banner")).to_have_text("<b>Bob wins 1 point.")


def test_a_second_press_on_a_slow_engine_plays_nothing_twice(visit):
    page = visit().go("play", position=MIDDLE, dice=31)
    page.press("Record a game", "Begin", "Hint")
    page.button("Play it").evaluate(
        """async (button) => {
            const { onclick } = button;
            const { put } = IDBObjectStore.prototype;
            IDBObjectStore.prototype.put = function (item) {
                onclick();  // While the first press is being stored.
                return put.call(this, item);
            };
            onclick();
        }"""
    )
    expect(page.status).to_have_text("Black: pick the two dice.")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert len(page.match().games[0].turns) == 1


def test_a_turn_with_no_move_ends_by_itself(visit):
    closed = "backgammon bar 6:14 vs 6:2 5:2 4:2 3:2 2:2 1:2 13:3"
    page = visit().go("play", position=closed, dice=21)
    page.press("Begin")
    expect(page.status).to_have_text("2\u20131 cannot be played.")
    expect(page.turns.first).to_have_text("no move")


def test_a_mars_is_announced_and_a_resignation_shows_its_price(visit):
    page = visit(locale="ru", size="phone").go("play", position="2 vs 24:15", dice=43)
    page.press("Начать")
    page.point(2).dblclick()
    page.press("Завершить ход")
    expect(page.locator(".banner")).to_have_text("Марс!Вы выиграли 2 очка.")

    page.go("play", position="24:15 vs 2:3", dice=21).press("Начать")
    expect(page.status).to_contain_text("Ваш ход")
    page.press("Ещё", "Сдаться", "Отдать 2 очка")
    expect(page.locator(".banner")).to_have_text("nardy 3: победа, 2 очка.")


def test_a_blunder_is_warned_of(visit):
    page = visit().go("play", position=LAST_TURN, dice=42)
    page.get_by_text("All settings").click()
    page.get_by_label("Warn me").check()
    page.press("Begin")
    page.move((4, 2), (2, 0))
    page.press("End turn")
    expect(page.get_by_role("alert")).to_have_text("A blunder: that loses 2.000.")
    page.press("Play it anyway")
    expect(page.locator(".banner")).to_have_text("nardy 3 wins 1 point.")


def test_a_game_from_a_position_keeps_its_side_cube_and_score(visit):
    stakes = {"cube": 2, "owner": "mine", "match_length": 7, "score": [1, 4]}
    page = visit().go("analyse", position=MIDDLE, seat=1, stakes=stakes)
    expect(page.status).to_contain_text("Black on roll")
    page.press("More", "Play from here", "Begin")
    expect(page.button("Double")).to_be_visible()
    game = page.match().games[0]
    assert game.player == 1
    assert game.stakes == nardy.Stakes(**stakes)
