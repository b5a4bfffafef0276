import os

import pytest

from built_js import SITE, hosting
from web import chromium, serving

THROW_AT_SLIPS = r"""new MutationObserver(() => {
    const slip = /.{0,30}(undefined|NaN|\[object)/.exec(document.body?.textContent ?? "");
    if (slip) throw new Error(slip[0]);
}).observe(document, { subtree: true, childList: true, characterData: true })"""


@pytest.fixture(scope="session")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="session")
def site(request):
    """The address of the page. NARDY_SITE=1 runs the same flows on the output of `make site`."""
    if os.environ.get("NARDY_SITE") == "1":
        with hosting(SITE) as host:
            yield host.address
    else:
        yield request.getfixturevalue("server").address


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, site):
    """A first visit. It fails its test if a page throws, shows a slip, or asks another host."""
    from visitor import SIZES, Visitor  # It skips what needs it if Playwright is missing.

    contexts, faults = [], []

    def first_visit(*, locale="en", size="laptop", at=site, **options):
        viewport = dict(zip(("width", "height"), SIZES[size], strict=True))
        options = {"reduced_motion": "reduce", "has_touch": size != "laptop"} | options
        context = browser.new_context(locale=locale, viewport=viewport, **options)
        contexts.append(context)
        context.add_init_script(THROW_AT_SLIPS)
        context.on("weberror", lambda event: faults.append(event.error))
        context.on(
            "request", lambda r: r.url.startswith((at, "blob:", "data:")) or faults.append(r.url)
        )
        return Visitor(context.new_page(), at)

    yield first_visit
    for context in contexts:
        context.close()
    assert faults == []
