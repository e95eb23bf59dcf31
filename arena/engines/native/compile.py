"""The child process that compiles a package's entries, and all that they call, to one object file.

    python -m arena.engines.native.compile PACKAGE FILE PROCESSOR FEATURES < RECIPE

It prints one line for each entry.
"""

import sys
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
import numba

from arena.engines.native import instructions, lowering, single
from arena.engines.native.layout import c_type
from arena.engines.native.object_file import callees, entries, target_machine
from arena.engines.native.variants import from_recipe

_numba: Any = numba  # its annotations lack what is used here


def compile_package(package: str, machine: Any) -> bytes:
    # Numba would optimise each function again within every caller. Once, at the end, is much quicker.
    settings = _numba.config
    settings.OPT, settings.LOOP_VECTORIZE, settings.SLP_VECTORIZE = type(settings.OPT)(0), 0, 0
    lowering.register()
    instructions.register()
    whole = llvm.parse_assembly("")
    for function in entries(package):
        (result,) = _compiled(function).overloads.values()
        module = llvm.parse_assembly(result.library.get_llvm_str())
        module.get_function(result.fndesc.mangled_name).name = function.__name__
        whole.link_in(module)
        print(flush=True)
    return _optimised(whole, {function.__name__ for function in entries(package)}, machine)


@cache
def _compiled(function: FunctionType) -> Any:
    if function in instructions.INSTRUCTIONS or function is single:
        return _numba.float32 if function is single else function
    # A copy of the function calls the compiled forms of the others.
    others = {name: _compiled(other) for name, other in callees(function).items() if other is not function}
    copy = FunctionType(function.__code__, function.__globals__ | others)
    compiled = copy.__globals__[function.__name__] = _numba.njit(
        copy, no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy", _nrt=False
    )
    *hints, result = function.__annotations__.values()
    given = tuple(lowering.numba_type(c_type(hint)) for hint in hints)
    if None in given:
        # Numba would compile it again for every constant.
        choose = compiled.get_call_template
        compiled.get_call_template = lambda kinds, named: choose([*map(_numba.types.unliteral, kinds)], named)
    else:
        returned = None if hasattr(result, "_fields") else lowering.numba_type(c_type(result))
        compiled.compile(given if returned is None else returned(*given))
        compiled.disable_compile()
    return compiled


def _optimised(module: Any, exported: set[str], machine: Any) -> bytes:
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name.startswith("table.") and symbol.linkage == llvm.Linkage.weak_any:
            symbol.linkage = "external"  # to be filled as it is loaded
        elif not symbol.is_declaration and symbol.name not in exported:
            symbol.linkage = "internal"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(module, builder)
    if outside := [f.name for f in module.functions if f.name.startswith(("numba_", "NRT_", "Py"))]:
        raise RuntimeError(f"the code needs Numba or Python to run, for it calls {', '.join(outside)}")
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    name = from_recipe(sys.argv[1], sys.stdin.buffer.read())
    Path(sys.argv[2]).write_bytes(compile_package(name, target_machine(*sys.argv[3:])))
