"""A package's machine code in the cache, named by its sources, its constants and the processor."""

import ctypes
import hashlib
import inspect
import pkgutil
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from arena.engines.locations import engine_folder
from arena.engines.native.variants import recipe
from arena.engines.prepare import CHECKSUM, built_once, run_child


def prepare_code(package: str) -> Path:
    """The object file, compiled if it is missing or damaged."""

    def build(draft: Path) -> None:
        original, given = recipe(package)
        *owner, part = original.split(".")[-3:]
        title = f"Compiling the {' '.join(owner)}'s {part} (once)"
        module = [f"{__package__}.compile", original, str(draft), *_processor()]
        run_child(module, given, title, len(entries(package)) + 1)

    return built_once(code_path(package), build)


def code_path(package: str) -> Path:
    import llvmlite

    digest = hashlib.sha256(f"{source_digest(package)} {_processor()} {llvmlite.__version__}".encode())
    return engine_folder() / f"code-{digest.hexdigest()[:32]}.o"


@cache
def load(package: str) -> Any:
    import llvmlite.binding as llvm

    code = prepare_code(package).read_bytes()[:-CHECKSUM]
    library = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine(*_processor()))
    library.add_object_file(llvm.ObjectFileRef.from_data(code))
    library.finalize_object()
    for table in (value for module in _modules(package) for value in vars(module).values()):
        if _is_loaded(table) and (address := library.get_global_value_address(table.symbol)):
            ctypes.memmove(address, table, ctypes.sizeof(table))
    return library


def target_machine(name: str, features: str) -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(name, features, opt=3, jit=True)


@cache
def source_digest(package: str) -> str:
    """Of the compiler, the package, the modules that it calls into, and the constants that all those hold.

    The rules reach compiled code as constants, so other rules give another digest.
    """
    reached, waiting = set(), entries(package)
    while waiting:
        if (function := waiting.pop()) not in reached:
            reached.add(function)
            waiting += callees(function).values()
    modules = {*_modules(package), *(sys.modules[function.__module__] for function in reached)}
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))
    for module in sorted(modules, key=lambda module: module.__name__):
        digest.update(Path(str(module.__file__)).read_bytes())
        digest.update(_as_bytes(tuple(value for name, value in vars(module).items() if name.isupper())))
    return digest.hexdigest()


def entries(package: str) -> list[FunctionType]:
    return [
        function.__wrapped__
        for module in _modules(package)
        for function in vars(module).values()
        if getattr(function, "is_entry", False) is True and function.__module__ == module.__name__
    ]


def callees(function: FunctionType) -> dict[str, FunctionType]:
    """By the names under which it calls them."""
    named = {name: function.__globals__.get(name) for name in function.__code__.co_names}
    return {name: inspect.unwrap(other) for name, other in named.items() if isinstance(other, FunctionType)}


def _modules(package: str) -> list[ModuleType]:
    found = pkgutil.iter_modules(import_module(package).__path__)
    return [import_module(f"{package}.{module.name}") for module in found]


def _is_loaded(value: Any) -> bool:
    return isinstance(value, ctypes.Array) and hasattr(value, "symbol")


def _as_bytes(constant: Any) -> bytes:
    """Nothing, for what compiled code cannot hold."""
    if isinstance(constant, tuple):
        return b"(%b)" % b",".join(map(_as_bytes, constant))
    if isinstance(constant, int | float):
        return repr(constant).encode()
    if _is_loaded(constant):
        return b"[%d]" % ctypes.sizeof(constant)
    is_table = isinstance(constant, ctypes.Array) or hasattr(type(constant), "tobytes")
    return bytes(memoryview(constant)) if is_table else b""


@cache
def _processor() -> tuple[str, str]:
    import llvmlite.binding as llvm

    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
