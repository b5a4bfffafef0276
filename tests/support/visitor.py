"""A player at the page, in a real browser."""

import json
from urllib.parse import parse_qs, urlencode

import nardy
import needs

expect = needs.module("playwright.sync_api").expect
expect.set_options(timeout=30_000)

SIZES = {"laptop": (1366, 768), "phone": (360, 640), "sideways": (740, 340)}
MIDDLE = "long 24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8"
# With 4-2 the side on roll wins at once, or else loses to any roll.
LAST_TURN = "long 4 2 vs 1:2"


def address(tab, **fields):
    if isinstance(fields.get("stakes"), dict):
        fields["stakes"] = json.dumps(fields["stakes"])
    return f"#{tab}?{urlencode(fields)}"


class Visitor:
    """One tab. Anything else is asked of Playwright's page."""

    def __init__(self, page, site):
        self.page, self.site = page, site

    def __getattr__(self, name):
        return getattr(self.page, name)

    def go(self, tab, **fields):
        self.page.goto(self.site + address(tab, **fields))
        return self

    def another_tab(self):
        return Visitor(self.page.context.new_page(), self.site)

    def button(self, name):
        """While a dialog is open, the buttons behind it do not count."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return within.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).first.click()

    def point(self, number, seat=None):
        """Points have white's numbers."""
        own = "" if seat is None else f"[data-seat='{seat}']"
        return self.page.locator(f"[data-point='{number}']{own}").first

    def move(self, *steps):
        for source, target in steps:
            self.point(source).click()
            self.point(target).click()

    @property
    def status(self):
        return self.page.get_by_role("status")

    @property
    def rows(self):
        return self.page.locator(".choices tbody tr")

    @property
    def turns(self):
        return self.page.locator("button.turn span")

    def in_address(self, field):
        return parse_qs(self.page.url.partition("?")[2]).get(field, [None])[0]

    def paste(self, text):
        self.page.locator(".position input").fill(text)
        self.page.keyboard.press("Enter")

    def stored(self, shelf):
        """What is on disk, read without the page's own code."""
        return self.page.evaluate(
            """(shelf) => new Promise((resolve) => {
                indexedDB.open("nardy").onsuccess = ({ target: { result } }) => {
                    const request = result.transaction(shelf).objectStore(shelf).getAll();
                    request.onsuccess = () => resolve(request.result);
                    result.close();
                };
            })""",
            shelf,
        )

    def match(self):
        (game,) = (each for each in self.stored("games") if each["id"] == self.in_address("game"))
        return nardy.Match.from_dict(game["record"])

    def download(self, *names):
        with self.page.expect_download() as saved:
            self.press(*names)
        return saved.value.path()

    def import_files(self, *paths, button="Import"):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(paths)

    def record(self, *turns, count=0):
        """Enters a real game's turns, each as its roll and its steps, after `count` others."""
        for number, (dice, *steps) in enumerate(turns, count + 1):
            self.press(*(f"Die {face}" for face in dice))
            self.move(*steps)
            self.press("End turn")
            expect(self.turns).to_have_count(number)
