import pytest

import built_js
from web import chromium


@pytest.fixture(autouse=True, scope="session")
def _built():
    built_js.require()


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched
