import os
from contextlib import ExitStack, suppress

import pytest

from nardy._support.errors import CheckpointError, InvalidArgumentError, ParseError
from nardy._support.files import MAX_TEXT_BYTES, atomic_write, read_bytes
from nardy._support.lock import locked
from nardy._support.text import decode_chunks, decode_text

TEXT = " Game 1\n Ёжик : 0     Ян : 0\n"


@pytest.mark.parametrize(
    ("saved", "named"),
    [
        *[(each, None) for each in ("utf-8", "utf-8-sig", "utf-16")],
        *[(each, each) for each in ("cp1251", "Windows-1251", "koi8_r", "cp866", "utf-16-le")],
        ("utf-8-sig", "cp1251"),  # The mark knows better.
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_in_every_encoding(saved, named, line_end):
    data = TEXT.replace("\n", line_end).encode(saved)
    assert decode_text(data, named) == TEXT
    assert "".join(decode_chunks((bytes([byte]) for byte in data), named)) == TEXT


@pytest.mark.parametrize(("saved", "line"), [("cp1251", 2), ("utf-16-le", 1), ("utf-32", 1)])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_no_encoding_is_guessed(saved, line, line_end):
    with pytest.raises(ParseError, match=f"line {line}: .*--encoding"):
        decode_text(("Ann" + TEXT).replace("\n", line_end).encode(saved))


@pytest.mark.parametrize("name", ["klingon", "zlib", "punycode", "", "a\0", "\ud800"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InvalidArgumentError, match="encoding must be"):
        decode_text(b"", name)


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
        read_bytes(path, MAX_TEXT_BYTES)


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


@pytest.mark.skipif(os.name != "posix", reason="elsewhere an open file cannot be deleted")
def test_a_lock_file_that_its_last_holder_deletes_does_not_admit_two_jobs(tmp_path, monkeypatch):
    import fcntl

    flock, holders = fcntl.flock, 0

    def after_the_deletion(*arguments):
        monkeypatch.setattr(fcntl, "flock", flock)
        (tmp_path / ".job.lock").unlink()
        flock(*arguments)

    monkeypatch.setattr(fcntl, "flock", after_the_deletion)
    with ExitStack() as jobs:
        for _ in range(2):
            with suppress(CheckpointError):
                jobs.enter_context(locked(tmp_path / "job"))
                holders += 1
    assert (holders, fcntl.flock) == (1, flock)
