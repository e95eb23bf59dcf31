"""Measures the cache, and removes what has been unused for longest. It never removes what a process holds."""

import math
import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from arena.errors import MachineError
from arena.paths import cache_root, unless_held
from arena.reading import values
from arena.reading.files import MB

USUAL_CAP = 20 * 1024 * MB
# The cache's folders whose entries are made again on demand.
MADE_ONCE = ("snapshots", "builds", "environments", "unconfined", "equipment", "python-path")
ENGINE = "engine"
_BLOCK = 4096  # what the smallest file takes

read_size = values.size(0, MB * MB)


@dataclass(frozen=True, slots=True)
class Entry:
    path: Path
    size: int
    last_used: float


def cap() -> int:
    if chosen := os.environ.get("ARENA_CACHE_SIZE"):
        try:
            return read_size(chosen)
        except ValueError as error:
            raise MachineError(f"ARENA_CACHE_SIZE {error}") from None
    there = next(place for place in (cache_root(), *cache_root().parents) if place.exists())
    return min(USUAL_CAP, shutil.disk_usage(there).total // 2)


def entries(kind: str) -> Iterator[Entry]:
    """Also those whose making was cut short."""
    for path in (cache_root() / kind).glob("*"):
        with suppress(OSError):  # another process may be removing it
            if kind == ENGINE and path.suffix not in (".lock", ".draft"):
                yield Entry(
                    path, _bytes(path) if path.is_dir() else path.stat().st_size, path.stat().st_atime
                )
            elif kind != ENGINE and path.is_dir():
                done = path.with_suffix(".done")
                yield Entry(path, noted_size(path), done.stat().st_atime if done.exists() else 0)


def noted_size(folder: Path) -> int:
    """A folder that is done is measured once."""
    note = folder.with_suffix(".size")
    with suppress(OSError, ValueError):
        return int(note.read_text())
    size = _bytes(folder)
    if folder.with_suffix(".done").exists():
        with suppress(OSError):
            note.write_text(str(size))
    return size


def trim(most: int) -> list[Entry]:
    """Down to that many bytes, as far as nothing that is held stands in the way. Returns what went."""
    found = sorted(
        (each for kind in (*MADE_ONCE, ENGINE) for each in entries(kind)), key=lambda e: e.last_used
    )
    excess, removed = sum(entry.size for entry in found) - most, []
    for entry in found:
        if excess <= 0:
            break
        with suppress(OSError), unless_held(entry.path) as free:
            if free:
                for ending in (".done", ".size", ".lock"):
                    entry.path.with_suffix(ending).unlink(missing_ok=True)
                clear(entry.path) if entry.path.is_dir() else entry.path.unlink(missing_ok=True)
                excess -= entry.size
                removed.append(entry)
    return removed


def clear(top: Path) -> None:
    """Builds leave folders that are read-only, as Go's does."""
    for folder, inner, _ in os.walk(top):
        for path in (Path(folder, name) for name in inner):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(0o700)
    shutil.rmtree(top, ignore_errors=True)


def folder_size(top: Path) -> float:
    """Infinite if a folder within it cannot be read, since that could hold anything."""
    total, folders = 0, [str(top)]
    for folder in folders:
        try:
            for entry in list(os.scandir(folder)):
                with suppress(FileNotFoundError):
                    status = entry.stat(follow_symlinks=False)
                    total += max(status.st_blocks * 512, _BLOCK)
                    folders += [entry.path] * stat.S_ISDIR(status.st_mode)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return math.inf
    return total


def _bytes(folder: Path) -> int:
    return int(min(folder_size(folder) + _BLOCK, USUAL_CAP))
