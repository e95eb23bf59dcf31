"""A copy of a bot's files in the cache, named by their content, without what the bot must not see."""

import hashlib
import json
import os
import re
import shlex
import stat
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from arena.errors import ArenaError
from arena.packaging.languages import CALL_A_FUNCTION
from arena.packaging.made_once import find, make_once
from arena.packaging.spec import BotSpec
from arena.packaging.starters import LIBRARIES, python_libraries
from arena.packaging.toolchain import is_usual_tool
from arena.paths import DATABASE

MAX_FILES = 50_000
MAX_BYTES = 1 << 30

_CLUTTER = {".git", ".hg", ".svn", "__pycache__", ".DS_Store", ".mypy_cache", ".pytest_cache", ".ruff_cache"}
_IMPORT = re.compile(rb"^(?:\xef\xbb\xbf)?[^\S\n]*+(?:from|import)\s++(\w+)", re.MULTILINE)
# A library that the arena supplies is no part of a bot's code, so it is listed alike in every release.
# These two have the hashes under which the first stored runs list them.
_LISTED_AS = {
    "player.py": "857ac8df8bce2d920ce30caa509443da",
    "crossword.py": "f5624a7524cb55f6a29f21d7e4c236a3",
}


@dataclass(frozen=True, slots=True)
class Snapshot:
    digest: str  # of all that the folder holds
    files: dict[str, str]  # each one's path within the folder, and a hash of it for a stored run to list
    folder: Path
    supplied: frozenset[str] = frozenset()  # those of the files that are the arena's libraries

    @property
    def identity(self) -> str:
        """Changes with the bot's own files, and not with the arena's."""
        return _digest(self.files)


class SnapshotFile(NamedTuple):
    name: str
    content: bytes = b""
    runnable: bool = False
    link: str | None = None


def named_files(spec: BotSpec) -> set[Path]:
    """The files and folders that the bot's commands name."""
    if spec.folder is None:
        return set()
    words = list(spec.run)
    with suppress(ValueError):
        words += shlex.split(spec.build or "")
    words += [word.partition("=")[2] for word in words]
    paths = {Path(os.path.normpath(spec.folder / word)) for word in words if word}
    return {path for path in paths - {spec.folder} if os.path.exists(path) and not is_usual_tool(path)}


def take_snapshot(spec: BotSpec, private: Collection[Path]) -> Snapshot:
    sources = _choose(spec, private)
    supplied = {name: LIBRARIES / Path(name).name for name in _libraries_lacking(spec, sources)}
    sources = dict(sorted((sources | supplied).items()))
    files = {name: _fingerprint(path) for name, path in sources.items()}
    digest = _digest(files)
    folder = store_snapshot(digest, starmap(_read, sources.items()))
    listed = files | {name: _listed_as(path.name) for name, path in supplied.items()}
    return Snapshot(digest, listed, folder, frozenset(supplied))


def stored_copy(folder: str | None, files: dict[str, str] | None) -> Path | None:
    """Where the files that a stored run lists still are as they played: in the cache, or in the bot's folder.

    A run lists none for a bot that has very many, and its folder is then taken on trust.
    """
    if files is not None:
        today = {_listed_as(name): _fingerprint(LIBRARIES / name) for name in python_libraries()}
        for hashes in ({}, today):
            held = {name: hashes.get(listed, listed) for name, listed in sorted(files.items())}
            if cached := find("snapshots", _digest(held)):
                return cached
    if folder is None or not os.path.isdir(folder):
        return None
    unchanged = all(_is_as_stored(Path(folder, name), stored) for name, stored in (files or {}).items())
    return Path(folder) if unchanged else None


def _listed_as(library: str) -> str:
    return _LISTED_AS.get(library, f"the arena's {library}")


def _is_as_stored(path: Path, fingerprint: str) -> bool:
    if not os.path.lexists(path):
        return path.name in python_libraries()  # the snapshot supplied it
    # A link that a command names was followed.
    return any(
        (reading.is_symlink() or (os.path.isfile(reading) and os.access(reading, os.R_OK)))
        and _fingerprint(reading) == fingerprint
        for reading in (path, Path(os.path.realpath(path)))
    )


def read_snapshot(snapshot: Snapshot) -> list[SnapshotFile]:
    """For sending to another machine."""
    return [_read(name, snapshot.folder / name) for name in snapshot.files]


def store_snapshot(digest: str, files: Iterable[SnapshotFile]) -> Path:
    def fill(folder: Path) -> None:
        written = {}
        for file in files:
            path = folder / file.name
            path.parent.mkdir(parents=True, exist_ok=True)
            if file.link:
                path.symlink_to(file.link)
            else:
                path.write_bytes(file.content)
                path.chmod(0o755 if file.runnable else 0o644)
            written[file.name] = _fingerprint(path)
        if _digest(written) != digest:
            raise ArenaError("a bot's files changed while they were being copied. Try again.")

    return make_once("snapshots", digest, fill)


def _read(name: str, path: Path) -> SnapshotFile:
    if path.is_symlink():
        return SnapshotFile(name, link=str(path.readlink()))
    return SnapshotFile(name, path.read_bytes(), _runnable(path))


def _digest(files: dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(files).encode()).hexdigest()


def _choose(spec: BotSpec, private: Collection[Path]) -> dict[str, Path]:
    if spec.folder is None:
        return {}
    roots = [spec.folder] if spec.owns_folder else named_files(spec)
    chosen: dict[str, Path] = {}
    size = 0
    for root in roots:
        if not root.is_relative_to(spec.folder) or (root in private and root != spec.folder):
            continue
        # The user named this file, so a link to it is followed. Links within a folder stay links.
        for path in _walk(root, private) if root.is_dir() else [root]:
            source = chosen[str(path.relative_to(spec.folder))] = path.resolve() if path == root else path
            size += source.lstat().st_size
            if len(chosen) > MAX_FILES or size > MAX_BYTES:
                limits = f"{MAX_FILES:,} files or {MAX_BYTES >> 30} GB"
                raise ArenaError(f"{root} holds over {limits}. Give the bot a folder of its own.")
    for name in _libraries_lacking(spec, chosen):
        if (own := spec.folder / name).is_file():
            chosen[name] = own.resolve()
    return chosen


def _libraries_lacking(spec: BotSpec, files: dict[str, Path]) -> set[str]:
    """Those that a script in the bot's command imports, and that are not beside it."""
    workdir, lacking = Path(spec.workdir), set()
    scripts = {str(workdir / word): (workdir / word).parent for word in spec.run if word.endswith(".py")}
    if spec.run[-1:] and spec.run[-1].startswith(
        CALL_A_FUNCTION
    ):  # it names no script, so any may import one
        scripts = {name: workdir for name in files if name.endswith(".py")}
    for script in scripts.keys() & files.keys():
        if os.path.isfile(files[script]):
            imported = {f"{module.decode()}.py" for module in _IMPORT.findall(files[script].read_bytes())}
            lacking |= {str(scripts[script] / library) for library in imported & python_libraries()}
    return lacking - files.keys()


def _walk(folder: Path, private: Collection[Path]) -> Iterator[Path]:
    folders = [folder]
    for current in folders:
        for path in current.iterdir():
            mode = path.lstat().st_mode
            if path.name in _CLUTTER or path in private:
                continue
            if stat.S_ISREG(mode) or stat.S_ISLNK(mode):
                yield path
            elif stat.S_ISDIR(mode) and not _belongs_to_another(path):
                folders.append(path)


def _belongs_to_another(folder: Path) -> bool:
    return any(os.path.exists(folder / mark) for mark in (DATABASE, "bot.yml"))


def _runnable(path: Path) -> bool:
    return bool(path.stat().st_mode & stat.S_IXUSR)


def _fingerprint(path: Path) -> str:
    if path.is_symlink():
        return f"link to {path.readlink()}"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32] + ("+x" if _runnable(path) else "")
