"""Safetensors files with a versioned, checksummed header: the container of weights and runs.

The safetensors package is not used, since it has no build for free-threaded Python.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardy._support.errors import WeightsError
from nardy._support.files import StrPath, atomic_write, printable
from nardy._support.json_input import load_json

Tensors = Mapping[str, NDArray[Any]]

_METADATA = "__metadata__"
_HEADER_KEY = "nardy"
_TYPES = {"BOOL": np.dtype(bool)} | {
    f"{kind.upper()}{8 * size}": np.dtype(f"<{kind}{size}")
    for kind, sizes in {"i": (1, 2, 4, 8), "u": (1, 2, 4, 8), "f": (2, 4, 8)}.items()
    for size in sizes
}
_CODES = {dtype: code for code, dtype in _TYPES.items()}
_MAX_BYTES = 200_000_000


def _spelled(value: object) -> str:
    """{"a": [1, 2]} is "a((1)(2))", as in src/engine/weights/tensor_file.cpp."""
    if isinstance(value, dict):
        return "".join(f"{name}({_spelled(item)})" for name, item in value.items())
    if isinstance(value, list | tuple):
        return "".join(f"({_spelled(item)})" for item in value)
    return value if isinstance(value, str) else json.dumps(value)


def checksum(header: Mapping[str, Any], tensors: Tensors) -> str:
    """Of the architecture, where that is an object, and every tensor's name, type, shape, bytes."""
    digest = hashlib.sha256()
    if isinstance(architecture := header.get("architecture"), dict):
        digest.update(_spelled(architecture).encode())
    for name, tensor in sorted(tensors.items()):
        digest.update(f"{name} {tensor.dtype.name} {list(tensor.shape)}".encode())
        digest.update(tensor.tobytes())
    return digest.hexdigest()


def to_bytes(kind: str, version: int, header: Mapping[str, Any], tensors: Tensors) -> bytes:
    full = {**header, "kind": kind, "format": version, "sha256": checksum(header, tensors)}
    index: dict[str, object] = {_METADATA: {_HEADER_KEY: json.dumps(full)}}
    data = bytearray()
    # With the widest types first, every tensor is aligned.
    for name in sorted(tensors, key=lambda name: (-tensors[name].itemsize, name)):
        tensor, start = tensors[name], len(data)
        data += tensor.tobytes()
        index[name] = {
            "dtype": _CODES[tensor.dtype],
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


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        cause = printable(str(error)[:200])
        raise WeightsError(f"damaged, or not a safetensors file ({cause})") from error


def _index_and_data(contents: bytes) -> tuple[Any, memoryview]:
    end = 8 + int.from_bytes(contents[:8], "little")
    return load_json(contents[8:end].decode()), memoryview(contents)[end:]


def header_of(contents: bytes) -> dict[str, Any]:
    """What nardy says of a file. Empty if another program wrote it."""
    with _reporting_damage():
        index, _ = _index_and_data(contents)
        header = load_json(index.get(_METADATA, {}).get(_HEADER_KEY, "null"))
    return header if isinstance(header, dict) else {}


def tensors_of(contents: bytes) -> Tensors:
    """Read-only views of the contents."""
    with _reporting_damage():
        index, data = _index_and_data(contents)
        tensors = {}
        index.pop(_METADATA, None)
        for name, entry in index.items():
            start, end = entry["data_offsets"]
            flat = np.frombuffer(data[start:end], _TYPES[entry["dtype"]])
            tensors[name] = flat.reshape(entry["shape"])
        if sum(tensor.nbytes for tensor in tensors.values()) != len(data):
            raise ValueError("its tensors do not fill it")
        return tensors


def read(path: StrPath, kind: str, newest_version: int) -> tuple[dict[str, Any], Tensors]:
    """The header and the tensors. Raises WeightsError, naming the file and what is wrong."""
    contents = read_bytes(path, kind)
    try:
        header, tensors = header_of(contents), tensors_of(contents)
    except WeightsError as error:
        raise WeightsError(f"{path}: {error}") from None
    if header.get("kind") != kind:
        raise WeightsError(f"{path}: this file does not hold nardy {kind}")
    if header.get("format") not in range(1, newest_version + 1):
        raise WeightsError(
            f"{path}: format {header.get('format')!r:.20} is not one that this release reads; "
            "it may need a newer nardy"
        )
    if header.get("sha256") != checksum(header, tensors):
        raise WeightsError(f"{path}: damaged: its contents do not match its checksum")
    return header, tensors
