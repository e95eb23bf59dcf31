"""The files that a bot was given, so that their loss is not taken for its fault."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from arena.errors import MachineError
from arena.paths import cache_root


class _Folder(NamedTuple):
    path: str
    inode: int  # a running bot does not see a folder that has been made again
    entries: int


@dataclass(frozen=True, slots=True)
class Inventory:
    """It lists only what the bot cannot remove itself."""

    paths: tuple[str, ...]
    folders: tuple[_Folder, ...] = ()  # its own in the cache, and then all within that
    program: str | None = None

    @classmethod
    def take(cls, paths: Sequence[Path], folder: Path, program: str | None) -> "Inventory":
        """`folder` is the one that the bot runs in, which lies within one of the `paths`."""
        own = [path for path in paths if folder.is_relative_to(path) and path.is_relative_to(cache_root())]
        return cls(tuple(map(str, paths)), tuple(_walk(str(own[0])) if own else ()), program)

    def check(self, *, thoroughly: bool) -> None:
        for path in self.paths:
            if not os.path.exists(path):
                raise _lost(path)
        if self.program and not os.access(self.program, os.X_OK):
            raise _lost(self.program)
        for path, inode, entries in self.folders if thoroughly else self.folders[:1]:
            try:
                whole = os.lstat(path).st_ino == inode and len(os.listdir(path)) >= entries
            except (FileNotFoundError, NotADirectoryError):
                whole = False
            if not whole:
                raise _lost(path)


def _walk(top: str) -> Iterator[_Folder]:
    folders = [top]
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as scan:
            entries = list(scan)
            folders += [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
            yield _Folder(folder, os.lstat(folder).st_ino, len(entries))


def _lost(path: str) -> MachineError:
    if Path(path).is_relative_to(cache_root()):
        return MachineError(f"files were deleted from the cache while bots were using them: {path}")
    return MachineError(f"{path}, which a bot needs, was deleted or changed while in use")
