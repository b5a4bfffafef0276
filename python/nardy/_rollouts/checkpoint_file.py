"""The bytes of a checkpoint: a line with the version, a line of JSON, the sums, and a SHA-256."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import IO, Any

from nardy._support.errors import CheckpointError
from nardy._support.files import StrPath, blaming, replacing
from nardy._support.json_input import load_json
from nardy._support.streams import chunks

_VERSION = 1
_MARK = b"nardy checkpoint "
_FIRST_LINE = re.compile(_MARK + rb"([1-9][0-9]*)\n")
_MAX_LINE_BYTES = 1 << 20
_DIGEST_BYTES = 32
_TYPES = {"job": dict, "weights": dict, "trials": int, "target_stderr": float, "contenders": list}


def holds_sums(path: StrPath) -> bool:
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        return file.read(len(_MARK)) == _MARK


def write(path: StrPath, header: Mapping[str, Any], sums: IO[bytes]) -> None:
    size = sums.seek(0, os.SEEK_END)
    sums.seek(0)
    head = _MARK + f"{_VERSION}\n{json.dumps(header)}\n".encode()
    digest = hashlib.sha256()
    with replacing(path) as file:
        for chunk in chain([head], chunks(sums, size)):
            digest.update(chunk)
            file.write(chunk)
        file.write(digest.digest())


def read(path: StrPath, sums: IO[bytes]) -> dict[str, Any] | None:
    """Copies the sums and returns the header. A file that is missing or empty has none."""
    if not Path(path).exists():
        return None
    if not Path(path).is_file():
        raise CheckpointError(f"{path}: a checkpoint must be a regular file")
    with blaming(path), Path(path).open("rb") as file:
        first, second = file.readline(_MAX_LINE_BYTES), file.readline(_MAX_LINE_BYTES)
        if not first:
            return None
        if (found := _FIRST_LINE.fullmatch(first)) is None:
            raise CheckpointError(f"{path}: this file is not a nardy checkpoint")
        if found[1] != b"%d" % _VERSION:
            raise CheckpointError(
                f"{path}: a checkpoint of version {found[1][:20].decode()} needs a newer nardy"
            )
        digest = hashlib.sha256(first + second)
        for chunk in chunks(file, os.fstat(file.fileno()).st_size - file.tell() - _DIGEST_BYTES):
            digest.update(chunk)
            sums.write(chunk)
        sums.flush()
        if file.read() != digest.digest():
            raise CheckpointError(f"{path}: damaged: its contents do not match its checksum")
    try:
        header: dict[str, Any] = {"contenders": []} | load_json(second.decode())
        if all(isinstance(header[name], kind) for name, kind in _TYPES.items()):
            return header
    except (ValueError, KeyError, TypeError):
        pass
    raise CheckpointError(f"{path}: damaged: its header cannot be read")
