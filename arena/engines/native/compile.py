"""The child process that compiles a package's entries, and all that they call, to one object file.

    python -m arena.engines.native.compile PACKAGE

It prints one line for each of the package's modules, and one at the end.
"""

import inspect
import pkgutil
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
import numba

from arena.engines.locations import code_folder
from arena.engines.native import OBJECT_FILE, c_type, instructions, lowering, target_machine

_numba: Any = numba  # its annotations lack what is used here
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}


def compile_package(name: str) -> Iterator[None]:
    """Yields for a progress bar."""
    # Numba would optimise each function again within every caller. Once, at the end, is much quicker.
    settings = _numba.config
    settings.OPT, settings.LOOP_VECTORIZE, settings.SLP_VECTORIZE = type(settings.OPT)(0), 0, 0
    lowering.register()
    instructions.register()
    sources = Path(import_module(name).__path__[0])
    whole, entries = llvm.parse_assembly(""), set()
    for found in pkgutil.iter_modules([str(sources)]):
        module = import_module(f"{name}.{found.name}")
        for function in vars(module).values():
            if hasattr(function, "__wrapped__") and function.__module__ == module.__name__:
                whole.link_in(_callable_from_c(function.__wrapped__))
                entries.add(function.__name__)
        yield
    (code_folder(sources) / OBJECT_FILE).write_bytes(_optimised(whole, entries))
    yield


def _signature(function: FunctionType) -> Any:
    *given, result = (lowering.numba_type(c_type(hint)) for hint in function.__annotations__.values())
    return result(*given)


def _linked(function: FunctionType) -> FunctionType:
    """A copy of the function that calls the compiled forms of the others."""
    names = dict(function.__globals__)
    for name in function.__code__.co_names:
        other = inspect.unwrap(names[name]) if name in names else None
        if (
            isinstance(other, FunctionType)
            and other is not function
            and other not in instructions.INSTRUCTIONS
        ):
            names[name] = _compiled(other)
    return FunctionType(function.__code__, names)


@cache
def _compiled(function: FunctionType) -> Any:
    copy = _linked(function)
    compiled = _numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(copy)
    copy.__globals__[function.__name__] = compiled
    compiled.compile(_signature(function))
    compiled.disable_compile()
    return compiled


def _callable_from_c(function: FunctionType) -> Any:
    compiled = _compiled(function)

    def forward(*arguments: Any) -> Any:
        return compiled(*arguments)

    signature = _signature(function)
    packed = signature.return_type(_numba.types.StarArgTuple(signature.args))
    wrapper = _numba.cfunc(packed, **_OPTIONS)(forward)
    module = llvm.parse_assembly(wrapper.inspect_llvm())
    module.get_function(wrapper.native_name).name = function.__name__
    return module


def _optimised(module: Any, entries: set[str]) -> bytes:
    machine = target_machine()
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name not in entries:
            symbol.linkage = "internal"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(module, builder)
    if outside := [f.name for f in module.functions if f.name.startswith(("numba_", "NRT_", "Py"))]:
        raise RuntimeError(f"the code may raise an error or allocate, for it calls {', '.join(outside)}")
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    for _ in compile_package(sys.argv[1]):
        print(flush=True)
