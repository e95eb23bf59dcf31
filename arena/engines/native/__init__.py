"""Python over C structures, compiled by Numba to one object file that runs without Numba.

Importing Numba and loading its own cache takes a second, which every fresh bot would pay. An object file
loads in a tenth of that, and its functions release the interpreter's lock, so threads use all cores.

Such code has whole numbers of 64 bits, `Struct`s and their arrays, and nothing else. It allocates nothing
and checks no index. Every function has annotations, and may call any other, or itself with no constant
among the arguments.
"""

import ctypes
import inspect
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args

from arena.engines.locations import code_folder

Item = TypeVar("Item")
Function = TypeVar("Function", bound=Callable[..., Any])
Kind = TypeVar("Kind", bound=type[ctypes.Structure])

OBJECT_FILE = "code.o"

U8 = Annotated[int, ctypes.c_uint8]
I16 = Annotated[int, ctypes.c_int16]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]

Struct = ctypes.Structure


class Array(Protocol[Item]):
    """In `Annotated`, with a ctypes array for items in place, or a ctypes pointer for items elsewhere."""

    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...


def struct(kind: Kind) -> Kind:
    """Lays out the fields that the class annotates."""
    kind._fields_ = [(name, c_type(hint)) for name, hint in inspect.get_annotations(kind).items()]
    return kind


def c_type(hint: Any) -> Any:
    plain = {int: ctypes.c_int64, bool: ctypes.c_int64, None: None}
    return get_args(hint)[1] if get_args(hint) else plain.get(hint, hint)


def constants(kind: Any, numbers: list[int]) -> Array[int]:
    """A table that becomes part of the machine code."""
    return cast(Array[int], (kind * len(numbers))(*numbers))


def entry(function: Function) -> Function:
    """A function that Python may call too, once its folder has been compiled."""

    @cache
    def loaded() -> Any:
        *given, result = map(c_type, function.__annotations__.values())
        given = [ctypes.POINTER(kind) if issubclass(kind, Struct) else kind for kind in given]
        library = _load(Path(function.__code__.co_filename).parent)
        return ctypes.CFUNCTYPE(result, *given)(library.get_function_address(function.__name__))

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return loaded()(*arguments)

    return cast(Function, call)


def target_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(
        cpu=llvm.get_host_cpu_name(), features=llvm.get_host_cpu_features().flatten(), opt=3, jit=True
    )


@cache
def _load(sources: Path) -> Any:
    import llvmlite.binding as llvm

    library = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    library.add_object_file(llvm.ObjectFileRef.from_data((code_folder(sources) / OBJECT_FILE).read_bytes()))
    library.finalize_object()
    return library


# The compiler puts one instruction in the place of each of these.


def lowest_bit(bits: int) -> int:
    """Its position. There must be one."""
    return (bits & -bits).bit_length() - 1


def highest_bit(bits: int) -> int:
    """Its position. There must be one."""
    return bits.bit_length() - 1


def prefetch(array: Array[Any], index: int) -> None:
    """Starts to bring the item into the processor's cache."""


def copy_bytes(target: Struct, source: Struct, count: int) -> None:
    ctypes.memmove(ctypes.byref(target), ctypes.byref(source), count)
