"""What Numba must be taught to call the C API: its symbols, its engine, its memory, its errors."""

# mypy: allow-untyped-decorators, allow-subclassing-any

import ctypes
from collections.abc import Callable
from typing import Any

import llvmlite.binding
import numpy as np
from numba import carray, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import (
    NativeValue,
    intrinsic,
    models,
    overload,
    register_jitable,
    register_model,
    typeof_impl,
    unbox,
)

from nardy import _core, capi
from nardy._rules.rules import COLUMNS
from nardy._support.errors import InvalidArgumentError, InvalidPositionError, NardyError
from nardy.capi import Engine

_CAPSULE_NAME = b"nardy._core._C_API"
_SCRATCH_WORDS = 16
_LONGEST_MESSAGE = 1024


class _EngineType(types.Opaque):
    """An Engine is its address. The caller's reference keeps it alive."""


ENGINE = _EngineType("nardy.capi.Engine")
register_model(_EngineType)(models.OpaqueModel)
typeof_impl.register(Engine)(lambda _engine, _context: ENGINE)


@unbox(_EngineType)
def _unbox_engine(_type: Any, engine: Any, context: Any) -> Any:
    address = context.pyapi.object_getattr_string(engine, "address")
    pointer = context.pyapi.long_as_voidptr(address)
    context.pyapi.decref(address)
    return NativeValue(pointer, is_error=context.pyapi.c_api_error())


def c_function(name: str, signature: Any) -> Any:
    """A function of the table. It is called by name, so callers can be cached."""
    prototype = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    table = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(_core._C_API, _CAPSULE_NAME)
    addresses = ctypes.cast(table, ctypes.POINTER(ctypes.c_size_t))
    llvmlite.binding.add_symbol(name, addresses[_core._C_SLOTS.split(", ").index(name)])
    return types.ExternalFunction(name, signature)


_last_error = c_function("nardy_last_error", types.voidptr())


@intrinsic
def scratch(_typing: Any) -> Any:
    """Zeroed room on the calling function's stack, enough for any struct of the C API."""

    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        words = context.get_value_type(types.UniTuple(types.int64, _SCRATCH_WORDS))
        return builder.bitcast(cgutils.alloca_once(builder, words, zfill=True), cgutils.voidptr_t)

    return types.voidptr(), generate


def _address_of_boards(dimensions: int, written: bool) -> Callable[[Any], Any]:
    """A compiled function that checks a board array, or an array of them, and gives its address."""
    shape = "uint8[N, 2, 26]" if dimensions == 3 else "uint8[2, 26]"
    needed = f"a {'writable, ' if written else ''}C-contiguous {shape} is needed"

    def address(boards: Any) -> Any:
        if boards.shape[-2:] != (2, COLUMNS):
            raise InvalidArgumentError(needed)
        return boards.ctypes

    @overload(address)
    def _check_type(boards: Any) -> Any:
        if not (
            isinstance(boards, types.Array)
            and (boards.dtype, boards.ndim, boards.layout) == (types.uint8, dimensions, "C")
            and (boards.mutable or not written)
        ):
            raise TypingError(f"{needed}, not {boards}")
        return address

    return address


board_in = _address_of_boards(2, written=False)
board_out = _address_of_boards(2, written=True)
boards_out = _address_of_boards(3, written=True)


def c_int(value: Any) -> Any:
    """An integer as a C int. One that is too large stays out of range, and does not wrap."""
    return np.intc(min(max(int(value), -(2**31)), 2**31 - 1))


@overload(c_int)
def _check_integer(value: Any) -> Any:
    if not isinstance(value, types.Integer):
        raise TypingError(f"an integer is needed, not {value}")
    return c_int


@register_jitable
def raise_for(status: int) -> None:
    if status == 0:
        return
    message = ""
    for letter in carray(_last_error(), _LONGEST_MESSAGE, np.uint8):
        if letter == 0:
            break
        message += chr(letter)
    if status == capi._INVALID_POSITION:
        raise InvalidPositionError(message)
    if status in (capi._INVALID_ARGUMENT, capi._BUFFER_TOO_SMALL):
        raise InvalidArgumentError(message)
    raise NardyError(message)
