"""Folders in the cache that are made once, whoever asks and however the last attempt ended."""

import shutil
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from arena.errors import ArenaError
from arena.paths import cache_root


def folder_for(kind: str, key: str) -> Path:
    return cache_root() / kind / key[:32]


def find(kind: str, key: str) -> Path | None:
    folder = folder_for(kind, key)
    return folder if folder.with_suffix(".done").exists() and folder.is_dir() else None


def make_once(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """`fill` gets the final, empty folder, since builds write their own path into what they make."""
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
            raise ArenaError(
                f"cannot write to the cache {cache_root()}: {error.strerror}."
                " Set ARENA_CACHE to another folder."
            ) from error
        if not find(kind, key):
            folder.with_suffix(".done").unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(exist_ok=True)
            fill(folder)
            folder.with_suffix(".done").touch()
    return folder
