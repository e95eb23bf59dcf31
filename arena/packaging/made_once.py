"""Folders in the cache that are made once, whoever asks and however the last attempt ended."""

import math
import os
from collections.abc import Callable
from contextlib import ExitStack
from contextvars import ContextVar
from pathlib import Path

from arena.errors import MachineError
from arena.packaging.cache_size import cap, clear, noted_size, trim
from arena.paths import cache_root, hold

# A folder of the cache that takes all that is made meanwhile, so that it can be measured and removed.
shelf: ContextVar[Path | None] = ContextVar("shelf", default=None)
_added_since_trim = math.inf


def folder_for(kind: str, key: str) -> Path:
    return (shelf.get() or cache_root()) / kind / key[:32]


def find(kind: str, key: str) -> Path | None:
    """None also if it has lost a file since it was made, as to a cleaner of old files."""
    folder = folder_for(kind, key)
    if not shelf.get():
        hold(folder, folder.with_suffix(".done"))
    try:
        names = os.fsdecode(folder.with_suffix(".done").read_bytes()).split("\0")
    except OSError:
        return None
    return folder if folder.is_dir() and all(os.path.lexists(folder / name) for name in names) else None


def make_once(kind: str, key: str, fill: Callable[[Path], object], *, read_only: bool = True) -> Path:
    """`fill` gets the final, empty folder, since builds write their own path into what they make.

    If it is not `read_only`, a file that goes missing from it is its user's own doing.
    """
    if found := find(kind, key):
        return found
    from filelock import FileLock

    folder = folder_for(kind, key)
    with ExitStack() as held:
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            folder.parent.chmod(0o700)  # the bots are their authors' secrets
            held.enter_context(FileLock(folder.with_suffix(".lock")))
        except OSError as error:
            raise MachineError(
                f"cannot write to the cache {cache_root()}: {error.strerror}."
                " Set ARENA_CACHE to another folder."
            ) from error
        if not find(kind, key):
            for ending in (".done", ".size"):
                folder.with_suffix(ending).unlink(missing_ok=True)
            clear(folder)
            folder.mkdir(exist_ok=True)
            fill(folder)
            names = (str(path.relative_to(folder)) for path in folder.rglob("*")) if read_only else ()
            folder.with_suffix(".done").write_bytes(os.fsencode("\0".join(names)))
    if not shelf.get():
        _keep_under_the_cap(noted_size(folder))
    return folder


def _keep_under_the_cap(added: int) -> None:
    """Looking costs time, so after a process's first addition it waits for a hundredth of the cap."""
    global _added_since_trim
    _added_since_trim += added
    if _added_since_trim > (most := cap()) / 100:
        _added_since_trim = 0
        trim(most)
