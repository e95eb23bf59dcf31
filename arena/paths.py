"""Where the shipped files and the cache are, and what of the cache is in use."""

import os
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
DATABASE = "results.sqlite"  # its presence marks a folder of results

_held: set[Path] = set()
_lock_files: dict[Path, int] = {}
_threads = threading.Lock()


def shipped(name: str) -> Path:
    """A file or folder from the top of the repository, which a wheel carries inside the package."""
    in_wheel = PACKAGE / "shipped"
    return (in_wheel if in_wheel.is_dir() else PACKAGE.parent) / name


def cache_root() -> Path:
    """Holds builds, equipment and the engines' tables, all named by content. Safe to delete."""
    if chosen := os.environ.get("ARENA_CACHE"):
        return Path(chosen).resolve()
    base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(base, "seven-letter-arena").resolve()


def hold(entry: Path, stamp: Path | None = None) -> None:
    """Keeps a file or folder of the cache from being pruned while this process lives, and notes its use.

    Call it before looking whether it is there. The time of use is kept as the access time of `stamp`.
    """
    import fcntl  # Windows lacks it, and must get as far as being told to use WSL

    with suppress(OSError), _threads:  # a bot, for one, may only read the cache
        fcntl.lockf(_lock_file(), fcntl.LOCK_SH, 1, _byte_for(entry))
        _held.add(entry)
        stamp = stamp or entry
        os.utime(stamp, ns=(time.time_ns(), stamp.stat().st_mtime_ns))


@contextmanager
def unless_held(entry: Path) -> Iterator[bool]:
    """Whether no process holds it. None can then begin to, until the block ends."""
    import fcntl

    with _threads:
        try:
            # A process's own locks never stand in its way.
            if free := entry not in _held:
                fcntl.lockf(_lock_file(), fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _byte_for(entry))
        except (BlockingIOError, PermissionError):
            free = False
        try:
            yield free
        finally:
            if free:
                fcntl.lockf(_lock_file(), fcntl.LOCK_UN, 1, _byte_for(entry))


def _byte_for(entry: Path) -> int:
    return zlib.crc32(os.fsencode(f"{entry.parent.name}/{entry.stem}")) >> 1


def _lock_file() -> int:
    """It stays open, since closing it would end all of the process's locks."""
    path = cache_root() / "held"
    if path not in _lock_files or not os.fstat(_lock_files[path]).st_nlink:
        path.parent.mkdir(parents=True, exist_ok=True)
        _lock_files[path] = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    return _lock_files[path]
