"""The C type that an annotation stands for, and Python's values in that form.

    int, bool, float                  a number of 64 bits
    Annotated[T, C_TYPE]              that type of ctypes
    Annotated[T, "f4", 2, 64]         in a `Struct`, an array of that shape in place
    Annotated[T, "f4", ..., ...]      any contiguous buffer of so many dimensions, such as NumPy's
    a NamedTuple of all these         a structure, which compiled code may only read

Compiled code indexes, slices and measures the arrays with a shape as NumPy does. A buffer's item may also be
one of NumPy's record types.
"""

import ctypes
from functools import cache, reduce
from operator import mul
from typing import Any

_PLAIN = {int: ctypes.c_int64, bool: ctypes.c_int64, float: ctypes.c_double}
_ITEMS: dict[str, Any] = {
    "u1": ctypes.c_uint8,
    "i4": ctypes.c_int32,
    "i8": ctypes.c_int64,
    "f4": ctypes.c_float,
    "f8": ctypes.c_double,
}


class Shaped:
    item: Any
    shape: tuple[Any, ...]


class View(Shaped):
    """A buffer in Numba's words: two owners, the count, the item's size, the address, shape, strides."""


class Packed(ctypes.Structure):
    """A NamedTuple's fields."""


def c_type(hint: Any) -> Any:
    if hasattr(hint, "__metadata__"):
        item, *shape = hint.__metadata__
        return _shaped(item, tuple(shape)) if shape else item
    return _structure(hint) if hasattr(hint, "_fields") else _PLAIN.get(hint, hint)


def packed(value: Any, kind: Any = None) -> Any:
    """As an entry takes it. To pack a NamedTuple once saves that time in every call."""
    kind = kind or c_type(type(value))
    if issubclass(kind, View):
        return _view(value, kind)
    if issubclass(kind, Packed) and not isinstance(value, Packed):
        fields: Any = kind(*map(packed, value, (field[1] for field in kind._fields_)))
        fields.owner = value
        return fields
    return value


@cache
def _shaped(item: Any, shape: tuple[Any, ...]) -> Any:
    is_view = ... in shape
    array: Any = ctypes.c_int64 * (5 + 2 * len(shape)) if is_view else reduce(mul, shape[::-1], _ITEMS[item])
    return type(f"{item}{shape}", (array, View if is_view else Shaped), {"item": item, "shape": shape})


@cache
def _structure(named: Any) -> Any:
    fields = [(name, c_type(hint)) for name, hint in named.__annotations__.items()]
    return type(named.__name__, (Packed,), {"_fields_": fields, "__module__": named.__module__})


def _view(value: Any, kind: Any) -> Any:
    memory: Any = memoryview(value)
    size = int(kind.item[1:]) if isinstance(kind.item, str) else kind.item.itemsize
    if (memory.itemsize, memory.ndim, memory.c_contiguous) != (size, len(kind.shape), True):
        raise TypeError(f"not a contiguous {kind.__name__}: {memory.format}{memory.shape}")
    # ctypes' own way to an address refuses memory that is read-only.
    buffer = (ctypes.c_int64 * 10)()
    ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(memory), buffer, 0)
    view = kind(0, 0, memory.nbytes // size, size, buffer[0], *memory.shape, *memory.strides)
    ctypes.pythonapi.PyBuffer_Release(buffer)
    return view
