"""Compiles with Numba, and keeps the machine code in the arena's cache.

Numba's own cache will not do. It wants to write even when it only reads, which a sandboxed bot cannot,
and it does not notice a change in a function from another file.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, cast

import numba
from numba.extending import register_jitable

from arena.engines import portable
from arena.engines.locations import code_folder


class CodeLocator:
    """Numba's interface for the place of a function's machine code."""

    def __init__(self, sources: Path) -> None:
        self._sources = sources

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        return cls(Path(file).parent)

    def get_cache_path(self) -> str:
        return str(code_folder(self._sources))

    def ensure_cache_path(self) -> None:
        code_folder(self._sources).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return code_folder(self._sources).name

    def get_disambiguator(self) -> str:
        return sys.implementation.name


def compiled(function: portable.Function) -> portable.Function:
    """An entry from Python into machine code. It may call every `@portable` function defined so far."""
    settings: Any = numba.config
    usual, settings.CACHE_LOCATOR_CLASSES = settings.CACHE_LOCATOR_CLASSES, f"{__name__}.CodeLocator"
    try:
        return _compile(function, keep=True)
    finally:
        settings.CACHE_LOCATOR_CLASSES = usual


def compiled_once(function: portable.Function) -> portable.Function:
    """The same, for code that runs too seldom to be worth keeping."""
    return _compile(function, keep=False)


def _compile(function: portable.Function, *, keep: bool) -> portable.Function:
    register: Any = register_jitable
    while portable.MARKED:
        # Without reference counts, passing arrays from one function to the next costs nothing.
        register(_nrt=False, error_model="numpy", forceinline=True)(portable.MARKED.pop())
    return cast(portable.Function, numba.njit(cache=keep, error_model="numpy")(function))
