import os

import pytest

from nardy._support.errors import ParseError
from nardy._support.files import atomic_write, decode_text, read_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_in_every_encoding(encoding, line_end):
    text = " Game 1\n Ёжик : 0     Ян : 0\n"
    assert decode_text(text.replace("\n", line_end).encode(encoding)) == text


@pytest.mark.parametrize("name", ["Bjørn Åström", "créée à Zürich", "Gonçalves Conceição"])
def test_western_accents_are_not_taken_for_cyrillic(name):
    assert decode_text(name.encode("cp1252")) == name


@pytest.mark.parametrize("name", ["C" + "Сергей"[1:], "I" + "Игор"[1:]])
def test_a_stray_latin_letter_leaves_a_name_cyrillic(name):
    assert decode_text(name.encode("cp1251")) == name


@pytest.mark.skipif(os.name != "posix", reason="it needs symbolic links")
def test_a_loop_of_links_is_an_os_error(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    with pytest.raises(OSError, match="loop"):
        atomic_write(tmp_path / "loop", "text")


def test_a_large_file_is_refused(tmp_path):
    path = tmp_path / "large.mat"
    path.touch()
    os.truncate(path, 20_000_001)
    with pytest.raises(ParseError, match=r"large\.mat.*larger than 20 MB"):
        read_text(path)


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "out.txt"
    atomic_write(path, "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*out\.txt"):
        atomic_write(path, "new")
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("out.txt", "old")]


@pytest.mark.skipif(os.name != "posix", reason="it needs modes and symbolic links")
def test_writing_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "out.txt", tmp_path / "link.txt"
    path.touch(mode=0o600)
    link.symlink_to(path)
    atomic_write(link, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)
