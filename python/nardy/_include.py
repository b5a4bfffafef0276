"""Where the C headers are."""

from pathlib import Path

from nardy import _core


def get_include() -> str:
    """The folder of `nardy.h` and `nardy_python.h`, for building a C or Cython extension."""
    # The build puts them beside the engine, which an editable install keeps apart from this file.
    return str(Path(_core.__file__).with_name("include"))
