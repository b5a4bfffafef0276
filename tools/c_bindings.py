"""Writes all that repeats the declarations of src/capi/nardy.h. Run it after changing that file.

That is the table of functions in the capsule, and Cython's declarations. The functions take
their slots in the header's order, so new ones go at its end.
"""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
_MARKED = re.compile(
    r"(Start of what tools/c_bindings\.py writes\.\n).*?(^[^\n]*End of what)", re.S | re.M
)
_UNIMPORTED = {
    "version": '""',
    "last_error": '"nardy_import() has not been called"',
    "api_version": "0",
    "command": "NULL",
    "result_rows": "(size_t)0",
}


class Function(NamedTuple):
    result: str
    name: str
    parameters: str


def _header() -> str:
    text = (ROOT / "src/capi/nardy.h").read_text(encoding="utf-8")
    return " ".join(re.sub(r"//.*|^#.*", "", text, flags=re.M).split())


def _functions() -> list[Function]:
    found = re.findall(r"NARDY_API ([\w *]+) nardy_(\w+)\((.*?)\);", _header())
    return [Function(*parts) for parts in found]


def _wrapped(line: str, indent: int) -> str:
    margin = " " * indent
    return textwrap.fill(line, 100, initial_indent=margin, subsequent_indent=margin + "    ")


def _table() -> Iterator[str]:
    yield "typedef struct nardy_table {"
    yield "  size_t table_version;  ///< The NARDY_API_VERSION of the installed package."
    for result, name, parameters in _functions():
        types = re.sub(r" \w+(,|$)", r"\1", parameters)
        yield _wrapped(f"{result} (*{name})({types});", 2)
    yield "} nardy_table;\n\n#ifdef NARDY_FILLING_TABLE\n#define NARDY_FUNCTIONS \\"
    yield ", \\\n".join(f"  nardy_{function.name}" for function in _functions())
    yield "#else"
    for result, name, parameters in _functions():
        formal, actual = ("", "") if parameters == "void" else ("...", "__VA_ARGS__")
        otherwise = _UNIMPORTED.get(name, "(void)0" if result == "void" else "NARDY_UNIMPORTED")
        yield f"#define nardy_{name}({formal}) NARDY_CALL_OR({otherwise}, {name}({actual}))"
    yield "#endif"


def _cython() -> Iterator[str]:
    declaration = r"enum \{.*?\}|typedef struct \w+ \{.*?\} \w+|typedef [^;]*|NARDY_API [^;]*"
    for text in re.findall(declaration, _header()):
        if text.startswith("enum"):
            yield "    enum:"
            yield from (f"        {name}" for name in re.findall(r"NARDY_\w+", text))
        elif struct := re.fullmatch(r"typedef struct (\w+) (?:\{(.*); \} )?\w+", text):
            yield f"\n    ctypedef struct {struct[1]}:"
            yield from (f"        {field.strip()}" for field in (struct[2] or "pass").split("; "))
        elif text.startswith("typedef"):
            yield f"    c{text}" + (" noexcept" if "(*" in text else "")
        else:
            yield _wrapped(text.removeprefix("NARDY_API ").replace("(void)", "()"), 4)


def texts() -> dict[Path, str]:
    """Each file as it should be."""
    parts = {"csrc/nardy_python.h": _table(), "python/nardy/capi.pxd": _cython()}
    return {ROOT / name: _with_lines(ROOT / name, lines) for name, lines in parts.items()}


def _with_lines(path: Path, lines: Iterator[str]) -> str:
    body = "".join(f"{line}\n" for line in lines)
    return _MARKED.sub(lambda found: found[1] + body + found[2], path.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for path, text in texts().items():
        path.write_text(text, encoding="utf-8")
