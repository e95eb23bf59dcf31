"""Moves checked bots in beside the roster and lists them there: both, or neither."""

import filecmp
import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from filelock import lock_descriptor

from arena.config.editing import Keys, with_bots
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


@dataclass(frozen=True, slots=True)
class Change:
    """To one entry."""

    name: str
    replacing: int | None  # the entry's index, unless it is new
    files: Path | None = None  # of a new version
    origin: Origin | None = None
    keys: Keys | None = field(default_factory=dict)  # further ones to set; None removes the entry
    old_files: Path | None = None  # which the `origin` is of, if there are no new ones


def enter(roster: Path, changes: Sequence[Change]) -> dict[str, Path]:
    """Returns the new folders, by their bots' names."""
    parent = roster.parent / BOTS_FOLDER
    folders, added = {}, []
    new_origins: dict[str, Origin] = {}
    changed: dict[int, Keys | None] = {}
    with ExitStack() as undo:
        if not parent.is_dir():
            parent.mkdir()
            undo.callback(parent.rmdir)
        for change in changes:
            keys = change.keys
            if change.files:
                folder = folders[change.name] = _free_folder(parent, change.name)
                folder.mkdir()
                undo.callback(shutil.rmtree, folder)
                shutil.copytree(change.files, folder, symlinks=True, dirs_exist_ok=True)
                path = f"{BOTS_FOLDER}/{folder.name}"
                keys = {"name": change.name, "path": path, **(keys or {})}
            if change.origin and (files := folders.get(change.name, change.old_files)):
                new_origins[os.path.relpath(files, roster.parent)] = change.origin
            if change.replacing is None:
                added.append(keys or {})
            else:
                changed[change.replacing] = keys
        temporary = _draft(with_bots(roster, added, changed), roster, undo)
        # This comes first, since it does no harm to know the origin of a folder that is not there.
        if new_origins:
            known = origins.as_bytes(origins.read_origins(roster) | new_origins)
            _draft(known, roster, undo).replace(roster.with_name(origins.FILE_NAME))
        try:
            temporary.replace(roster)
        finally:
            # Once the roster lists the folders, not even Ctrl-C may take them away.
            if not os.path.lexists(temporary):
                undo.pop_all()
    return folders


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


def folder_name(name: str) -> str:
    """A name may be any text, so its folder takes only the harmless part of it."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return "-".join(re.findall(r"\w+", unaccented.lower()))[:50] or "bot"


def _free_folder(parent: Path, name: str) -> Path:
    stem = folder_name(name)
    candidates = (parent / (stem if version == 1 else f"{stem}.v{version}") for version in count(1))
    return next(folder for folder in candidates if not os.path.lexists(folder))
