"""Marks the functions that are written in the part of Python that Numba compiles."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

MARKED: list[Callable[..., Any]] = []


def portable(function: Function) -> Function:
    """Leaves the function as it is, and lets compiled code call it. It may not allocate an array."""
    MARKED.append(function)
    return function
