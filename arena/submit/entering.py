"""Moves a checked bot in beside the roster and lists it there: both, or neither."""

import filecmp
import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import lock_descriptor

from arena.config.editing import with_bot
from arena.packaging.submission.tree import is_clutter
from arena.submit import origins
from arena.submit.origins import Origin

BOTS_FOLDER = "bots"


@contextmanager
def locked(roster: Path) -> Iterator[None]:
    """Keeps two submissions from losing each other's change.

    It locks the folder, since the roster is replaced, and a lock file would be left lying beside it.
    """
    descriptor = os.open(roster.parent, os.O_RDONLY)
    try:
        # Some network file systems cannot lock a folder.
        with suppress(OSError):
            lock_descriptor(descriptor)
        yield
    finally:
        os.close(descriptor)


def enter(files: Path, name: str, roster: Path, replacing: int | None, origin: Origin | None = None) -> Path:
    """Returns the bot's new folder."""
    parent = roster.parent / BOTS_FOLDER
    folder = _free_folder(parent, name)
    path = f"{BOTS_FOLDER}/{folder.name}"
    changed = with_bot(roster, name, path, replacing)
    with ExitStack() as undo:
        if not parent.is_dir():
            parent.mkdir()
            undo.callback(parent.rmdir)
        folder.mkdir()
        undo.callback(shutil.rmtree, folder)
        shutil.copytree(files, folder, symlinks=True, dirs_exist_ok=True)
        temporary = _draft(changed, roster, undo)
        # This comes first, since it does no harm to know the origin of a folder that is not there.
        if origin:
            known = origins.as_bytes(origins.read_origins(roster) | {path: origin})
            _draft(known, roster, undo).replace(roster.with_name(origins.FILE_NAME))
        try:
            temporary.replace(roster)
        finally:
            # Once the roster lists the folder, not even Ctrl-C may take it away.
            if not os.path.lexists(temporary):
                undo.pop_all()
    return folder


def _draft(content: bytes, roster: Path, undo: ExitStack) -> Path:
    """A file beside the roster, safely on disk, that can take another's place at one stroke."""
    descriptor, name = tempfile.mkstemp(dir=roster.parent, prefix=f"{roster.name}.", suffix=".part")
    undo.callback(Path(name).unlink, missing_ok=True)
    with os.fdopen(descriptor, "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(descriptor)
    shutil.copymode(roster, name)
    return Path(name)


def same_files(first: Path, second: Path) -> bool:
    def listing(folder: Path) -> list[Path]:
        files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        return sorted(file for file in files if not any(map(is_clutter, file.parts)))

    files = listing(first)
    return files == listing(second) and all(
        filecmp.cmp(first / file, second / file, shallow=False) for file in files
    )


def _free_folder(parent: Path, name: str) -> Path:
    """A name may be any text, so its folder takes only the harmless part of it."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    stem = "-".join(re.findall(r"\w+", unaccented.lower()))[:50] or "bot"
    candidates = (parent / (stem if version == 1 else f"{stem}.v{version}") for version in count(1))
    return next(folder for folder in candidates if not os.path.lexists(folder))
