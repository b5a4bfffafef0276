"""What some tests need beyond the package: a peer, an extra, a program or outside data.

A test skips when its need is missing, or fails if NARDY_REQUIRE_PEERS=1. Call these in a test, in
a fixture or at the top of a module.
"""

import importlib
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
STORED = ROOT / "tests" / "data" / "stored"
CASES = ROOT / "tests" / "data" / "cases"


def missing(what):
    if os.environ.get("NARDY_REQUIRE_PEERS") == "1":
        pytest.fail(f"{what} is missing, and NARDY_REQUIRE_PEERS=1", pytrace=False)
    pytest.skip(f"{what} is missing", allow_module_level=True)


def module(name):
    """The imported module."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        return missing(f"the Python module {name}")


def program(*names):
    """The path of the first of these programs that is installed. Debian keeps some off PATH.

    NARDY_GNUBG names another build of gnubg.
    """
    if names == ("gnubg",) and (other := os.environ.get("NARDY_GNUBG")):
        return shutil.which(str(Path(other).resolve())) or pytest.fail(f"{other} is not a program")
    path = os.pathsep.join((os.environ.get("PATH", ""), "/usr/games", "/usr/sbin"))
    found = (shutil.which(name, path=path) for name in names)
    return next(filter(None, found), None) or missing(f"the program {names[0]}")


def shared(*parts):
    """A path in the data folder: NARDY_SHARED, or else `shared` beside the checkout.

    Its matches are other people's and cannot be installed, so CI too does without the folder.
    """
    folder = Path(os.environ.get("NARDY_SHARED", ROOT.parent / "shared"))
    if not folder.exists() and "NARDY_SHARED" not in os.environ:
        pytest.skip(f"{folder} is missing", allow_module_level=True)
    path = folder.joinpath(*parts)
    return path if path.exists() else missing(str(path))
