"""Python over C structures, compiled by Numba to one object file a package, which runs without Numba.

Importing Numba and loading its own cache takes a second, which every fresh bot would pay. An object file
loads in a tenth of that, and its functions release the interpreter's lock, so threads use all cores.

Such code has numbers of 64 bits, `Struct`s, `Array`s and what `layout` describes. It allocates nothing and
checks no index. Every function has annotations, and may call any other, or itself with no constant among the
arguments. One that is annotated with other types is compiled for each kind of argument that it is given.
"""

import ctypes
import inspect
from collections.abc import Callable, Iterator
from functools import cache, wraps
from typing import Annotated, Any, Protocol, TypeVar, cast

from arena.engines.native.layout import Packed, View, c_type, packed
from arena.engines.native.object_file import load

Item = TypeVar("Item")
Function = TypeVar("Function", bound=Callable[..., Any])
Kind = TypeVar("Kind", bound=type[ctypes.Structure])

U8 = Annotated[int, ctypes.c_uint8]
I16 = Annotated[int, ctypes.c_int16]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]

Struct = ctypes.Structure

_RETURNED = (0, -2)  # how Numba's functions end when they raise no error
_ERROR = ctypes.pointer(ctypes.c_int64())  # where they describe one, or put no result. Nothing reads it.


class Array(Protocol[Item]):
    """In `Annotated`, with a ctypes array for items in place, or a ctypes pointer for items elsewhere."""

    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...


def struct(kind: Kind) -> Kind:
    """Lays out the fields that the class annotates."""
    kind._fields_ = [(name, c_type(hint)) for name, hint in inspect.get_annotations(kind).items()]
    return kind


def constants(kind: Any, numbers: list[int]) -> Array[int]:
    """A table that becomes part of the machine code."""
    return cast(Array[int], (kind * len(numbers))(*numbers))


def loaded(name: str, kind: Any, numbers: list[int]) -> Array[int]:
    """A table that is filled as the code is loaded, so that other numbers need no other machine code."""
    table = constants(kind, numbers)
    vars(table)["symbol"] = f"table.{name}"
    return table


def entry(function: Function) -> Function:
    """A function that Python may call too. The first call loads its package, and compiles it if need be."""

    @cache
    def linked() -> tuple[Any, Any, list[Any]]:
        *given, result = map(c_type, function.__annotations__.values())
        # Numba's functions first take a place for the result and one for an error, and arrays word by word.
        passed: list[Any] = [ctypes.POINTER(result or ctypes.c_int64), ctypes.POINTER(ctypes.c_int64)]
        for kind in given:
            if issubclass(kind, View):
                passed += [ctypes.c_int64] * cast(Any, kind)._length_
            else:
                passed.append(ctypes.POINTER(kind) if issubclass(kind, Struct) else kind)
        library = load(function.__module__.rpartition(".")[0])
        code: Any = ctypes.CFUNCTYPE(ctypes.c_int, *passed)(library.get_function_address(function.__name__))
        code.library = library
        return code, result, given if any(issubclass(kind, View | Packed) for kind in given) else []

    @wraps(function)
    def call(*arguments: Any) -> Any:
        code, kind, to_pack = linked()
        # The words hold bare addresses, so `arguments` must keep a caller's temporary array alive.
        words = _words(arguments, to_pack) if to_pack else arguments
        result: Any = kind() if kind else _ERROR
        if code(result, _ERROR, *words) not in _RETURNED:
            raise RuntimeError(f"{function.__name__} raised an error in compiled code")
        return kind and result.value

    vars(call)["is_entry"] = True
    return cast(Function, call)


def _words(arguments: tuple[Any, ...], kinds: list[Any]) -> Iterator[Any]:
    for argument in map(packed, arguments, kinds):
        yield from cast(Any, argument) if isinstance(argument, View) else [argument]


# The compiler puts one instruction in the place of each of these.


def lowest_bit(bits: int) -> int:
    """Its position. There must be one."""
    return (bits & -bits).bit_length() - 1


def highest_bit(bits: int) -> int:
    """Its position. There must be one."""
    return bits.bit_length() - 1


def single(number: float) -> float:
    """In single precision, which sums and products of such numbers keep."""
    return ctypes.c_float(number).value


def prefetch(array: Array[Any], index: int) -> None:
    """Starts to bring the item into the processor's cache."""


def copy_bytes(target: Struct, source: Struct, count: int) -> None:
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), count)
