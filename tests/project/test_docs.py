"""The manual is true: its examples run, and its links lead somewhere."""

import io
import re
import shlex
import shutil
import sys

import pytest

import needs

PAGES = [needs.ROOT / "README.md", *sorted((needs.ROOT / "docs").glob("*.md"))]
EXTRAS = {"nardy.rl": "pettingzoo", "gymnasium": "gymnasium", "numba": "numba", "torch": "torch"}
EXTRAS |= {"duckdb": "duckdb"}


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text_of(page))


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("python")
def test_python_examples_run(page, tmp_path, monkeypatch):
    code = "\n".join(blocks(page, "python"))
    for word, module in EXTRAS.items():
        if word in code:
            needs.module(module)
    monkeypatch.chdir(tmp_path)
    exec(compile(code, str(page), "exec"), {"__name__": "example"})


@pages_with("console")
def test_commands_print_what_is_shown(page, cli):
    for session in blocks(page, "console"):
        for command, shown in re.findall(
            r"(?m)^\$ nardy (?!engine)(.*)\n((?:(?!\$ ).*\n)*)", session
        ):
            run = cli(*shlex.split(command))
            printed = "\n".join(line.rstrip() for line in (run.stdout + run.stderr).splitlines())
            # An ellipsis stands for lines that the page leaves out.
            pattern = ".*".join(map(re.escape, shown.strip().split("...")))
            assert re.fullmatch(pattern, printed.strip(), re.DOTALL), f"{command}\n{printed}"


def test_the_readmes_commands_run(cli, tmp_path, monkeypatch):
    shutil.copy(needs.STORED / "match-1-long.mat", tmp_path / "match.mat")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO("quit\n"))
    lines = re.findall(r"(?m)^nardy (.*)", "".join(blocks(PAGES[0], "sh")))
    commands = [shlex.split(line, comments=True) for line in lines]
    statuses = {words[0]: cli(*words).returncode for words in commands}
    assert statuses == {"check": 1, "rollout": 0, "cube": 0, "review": 0, "play": 0}


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```$|`[^`\n]*`", "", text_of(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []
