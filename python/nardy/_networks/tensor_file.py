"""Safetensors files with a versioned, checksummed header: the container of weights and runs.

The engine reads them. The safetensors package has no build for free-threaded Python.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy import _core
from nardy._support.errors import WeightsError
from nardy._support.files import StrPath, atomic_write, printable

Tensors = Mapping[str, NDArray[Any]]

_MAX_BYTES = 200_000_000


def to_bytes(kind: str, version: int, header: Mapping[str, Any], tensors: Tensors) -> bytes:
    full = {**header, "kind": kind, "format": version}
    checksum = _core.TensorFile(_packed(full, tensors)).checksum()
    return _packed(full | {"sha256": checksum}, tensors)


def _packed(header: Mapping[str, Any], tensors: Tensors) -> bytes:
    index: dict[str, object] = {"__metadata__": {"nardy": json.dumps(header)}}
    data = bytearray()
    # With the widest types first, every tensor is aligned.
    for name in sorted(tensors, key=lambda name: (-tensors[name].itemsize, name)):
        tensor, start = tensors[name], len(data)
        data += tensor.tobytes()
        code = f"{tensor.dtype.kind.upper()}{8 * tensor.itemsize}"
        index[name] = {
            "dtype": "BOOL" if tensor.dtype == bool else code,
            "shape": tensor.shape,
            "data_offsets": (start, len(data)),
        }
    text = json.dumps(index, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 8)
    return len(text).to_bytes(8, "little") + text + data


def write(path: StrPath, kind: str, version: int, header: Mapping[str, Any], data: Tensors) -> None:
    atomic_write(path, to_bytes(kind, version, header, data))


def read_bytes(path: StrPath, kind: str) -> bytes:
    try:
        if not Path(path).is_file():
            raise WeightsError(f"{path}: no such file")
        if Path(path).stat().st_size > _MAX_BYTES:
            raise WeightsError(f"{path}: over {_MAX_BYTES / 1e6:g} MB, too large to hold {kind}")
        return Path(path).read_bytes()
    except OSError as error:
        raise WeightsError(f"{path}: cannot be read ({error.strerror})") from error


def tensors_of(contents: bytes) -> Tensors:
    """They are read-only."""
    listed = _core.TensorFile(contents).tensors()
    try:
        return {
            name: np.frombuffer(data, kind).reshape(shape) for name, kind, shape, data in listed
        }
    except (ValueError, TypeError, SyntaxError) as error:
        raise WeightsError(f"damaged: {printable(str(error)[:200])}") from None


def read(path: StrPath, kind: str, newest_version: int) -> tuple[dict[str, Any], Tensors]:
    """The header and the tensors. Raises WeightsError, naming the file and what is wrong."""
    contents = read_bytes(path, kind)
    try:
        file, tensors = _core.TensorFile(contents), tensors_of(contents)
        file.check(kind, newest_version)
    except WeightsError as error:
        raise WeightsError(f"{path}: {error}") from None
    return file.header(), tensors
