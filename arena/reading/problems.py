"""Collects what is wrong with a file, so that its user hears of everything at once."""

from pathlib import Path
from typing import NoReturn

from arena.errors import ArenaError
from arena.reading.files import shown

_MOST_SHOWN = 50


class Problems:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._found: dict[tuple[int, str], None] = {}  # a set that keeps its order

    def place(self, line: int) -> str:
        return f"{shown(self.path)}:{line}"

    def add(self, line: int, message: str) -> None:
        self._found[line, message] = None

    def stop(self, line: int, message: str) -> NoReturn:
        """For a problem that leaves the rest of the file unreadable."""
        self.add(line, message)
        raise self._error()

    def raise_any(self) -> None:
        if self._found:
            raise self._error()

    def _error(self) -> ArenaError:
        found = sorted(self._found, key=lambda problem: problem[0])
        lines = [f"{self.place(line)}: {message}" for line, message in found[:_MOST_SHOWN]]
        if len(found) == 1:
            return ArenaError(lines[0])
        if len(found) > _MOST_SHOWN:
            lines.append(f"and {len(found) - _MOST_SHOWN:,} more")
        return ArenaError("\n".join([f"{len(found):,} problems in {shown(self.path)}", *lines]))
