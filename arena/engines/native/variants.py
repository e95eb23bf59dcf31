"""Copies of a package in one process, each with other values in its `__init__`, and so other constants."""

import builtins
import itertools
import pickle
import pkgutil
import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

_numbers = itertools.count(1)


def variant(package: str, **given: Any) -> tuple[str, dict[str, ModuleType]]:
    """The copy's name, and its modules. What they import from the package, they get from the copy."""
    name = f"{package}@{next(_numbers)}"

    def importing(wanted: str, *others: Any) -> ModuleType:
        return copy_of(wanted) if f"{wanted}.".startswith(f"{package}.") else __import__(wanted, *others)

    def copy_of(original: str) -> ModuleType:
        if (copied := original.replace(package, name, 1)) not in sys.modules:
            spec: Any = find_spec(original)
            module = sys.modules[copied] = ModuleType(copied)
            vars(module).update(__file__=spec.origin, __builtins__=vars(builtins) | {"__import__": importing})
            exec(spec.loader.get_code(original), vars(module))
        return sys.modules[copied]

    path = import_module(package).__path__
    vars(copy_of(package)).update(given, __path__=path, __given__=given)
    return name, {found.name: copy_of(f"{package}.{found.name}") for found in pkgutil.iter_modules(path)}


def recipe(name: str) -> tuple[str, bytes]:
    """The package, and what `from_recipe` needs to make the same copy of it in another process."""
    return name.partition("@")[0], pickle.dumps(getattr(import_module(name), "__given__", {}))


def from_recipe(package: str, pickled: bytes) -> str:
    given = pickle.loads(pickled)
    return variant(package, **given)[0] if given else package
