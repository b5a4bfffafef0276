"""Every screen fits, checkers glide, and the theme is kept."""

import pytest

from visitor import MIDDLE, SIZES, expect

STAKES = {"cube": 1, "owner": None, "match_length": 7, "score": [6, 4], "crawford": True}


def assert_fits(page):
    for part in page.locator(".field, .status, .seat, .actions button").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("size", SIZES)
def test_the_board_and_its_buttons_fit_without_scrolling(visit, size):
    page = visit(locale="ru", size=size).go("analyse", position=MIDDLE, dice=42, stakes=STAKES)
    expect(page.rows).to_have_count(5)
    expect(page.locator(".terms")).to_contain_text("Кроуфорд")
    assert_fits(page)
    page.press("Ещё", "Играть с этой позиции", "Начать")
    expect(page.status).to_contain_text("Ваш ход")
    assert_fits(page)
    expect(page.button("Сдаться")).to_have_count(0)


def test_checkers_glide_and_the_theme_is_kept(visit):
    page = visit(reduced_motion="no-preference").go("analyse", position="start", dice=65)
    expect(page.rows).to_have_count(1)
    page.evaluate(
        """() => {
            const { animate } = Element.prototype;
            window.glided = [];
            Element.prototype.animate = function (...given) {
                glided.push(this.dataset.checker);
                return animate.apply(this, given);
            };
        }"""
    )
    page.press("Play it")
    expect(page.status).to_contain_text("Black on roll")
    assert page.evaluate("glided") == ["0.13.1"]
    page.press("Language and theme", "Dark", "Русский")
    page.reload()
    expect(page.status).to_contain_text("Ход чёрных")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
