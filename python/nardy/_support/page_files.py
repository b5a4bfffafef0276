"""Where the page's files are: a wheel carries them, and a checkout has them in web/."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_PACKED = _PACKAGE / "_page"

PAGE_FOLDER = _PACKED if _PACKED.is_dir() else _PACKAGE.parents[1] / "web"
