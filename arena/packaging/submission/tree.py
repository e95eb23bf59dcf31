"""Writes a submission's files into an empty folder, whatever they came from.

Nothing is written outside that folder: every path is checked first, and links are made only
after the last file, so no write can pass through one.

tarfile's data filter cannot do this job. Python has it only from 3.11.4, and Debian 12 has 3.11.2.
It also knows no zip files or folders, sets no limit on size or number, and reads no Windows paths.
"""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from arena.errors import ArenaError
from arena.packaging.languages import EXECUTABLE_MAGIC
from arena.packaging.layout.wrapping import unwrapped
from arena.reading.files import MB, exists, size_text
from arena.reading.suggest import quoted

MAX_BYTES = 256 * MB
MAX_FILES = 10_000
MAX_DEPTH = 50

# What editors, archivers and tools leave behind. A virtual environment links to its maker's machine.
_CLUTTER = {
    *("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"),
    *(".git", ".hg", ".svn", ".idea", ".vscode"),
    *("__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".venv", "venv"),
}


@dataclass(frozen=True, slots=True)
class File:
    name: str
    size: int
    executable: bool
    open: Callable[[], IO[bytes] | None]


@dataclass(frozen=True, slots=True)
class Link:
    name: str
    target: str  # relative to the link's folder


@dataclass(frozen=True, slots=True)
class Folder:
    name: str


Member = File | Link | Folder


def is_clutter(name: str) -> bool:
    return name in _CLUTTER or name.startswith("._")


def too_large() -> ArenaError:
    return ArenaError(f"it is larger than the limit of {size_text(MAX_BYTES)}, packed or unpacked")


def write_tree(members: Iterable[Member], root: Path) -> Path:
    """Returns the bot's own folder, which is `root` or one that was wrapped inside it."""
    root.mkdir()
    links: dict[Path, str] = {}
    size = count = 0
    for member in members:
        parts = _safe_parts(member.name)
        if not parts or any(map(is_clutter, parts)):
            continue
        count += 1
        size += member.size if isinstance(member, File) else 0
        if count > MAX_FILES:
            raise ArenaError(f"it has more than the limit of {MAX_FILES:,} files and folders")
        if size > MAX_BYTES:
            raise too_large()
        path = root.joinpath(*parts)
        try:
            (path if isinstance(member, Folder) else path.parent).mkdir(parents=True, exist_ok=True)
            if isinstance(member, File):
                _write_file(member, path)
        except (FileExistsError, NotADirectoryError, IsADirectoryError):
            raise ArenaError(f"it holds a file and a folder of one name, at {quoted(member.name)}") from None
        if isinstance(member, Link):
            links[path] = member.target
    folder = unwrapped(root, links)
    _make_links(links, root, folder)
    return folder


def _safe_parts(name: str) -> tuple[str, ...]:
    # Some Windows archivers write backslashes.
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:/", str(path)) or "\0" in name:
        raise ArenaError(f"the path {quoted(name)} leads outside the bot's folder")
    if len(path.parts) > MAX_DEPTH:
        raise ArenaError(f"the path {quoted(name)} is deeper than the limit of {MAX_DEPTH} folders")
    return path.parts


def _write_file(member: File, path: Path) -> None:
    source = member.open()
    if source is None:
        raise ArenaError(f"{quoted(member.name)} is not an ordinary file")
    with source, path.open("wb") as copy:
        chunk = source.read(MB)
        # Zip files and Windows lose the run bit.
        executable = member.executable or chunk.startswith((b"#!", *EXECUTABLE_MAGIC))
        while chunk:
            if copy.tell() + len(chunk) > member.size:
                raise ArenaError(f"{quoted(member.name)} is larger than its stated size")
            copy.write(chunk)
            chunk = source.read(MB)
    path.chmod(0o755 if executable else 0o644)


def _make_links(links: dict[Path, str], root: Path, folder: Path) -> None:
    def refusal(link: Path, reason: str) -> ArenaError:
        return ArenaError(f"the link {quoted(str(link.relative_to(root)))} to {quoted(links[link])} {reason}")

    for link, target in links.items():
        if os.path.lexists(link):
            raise refusal(link, "has the name of another file or folder")
        if not target or "\0" in target:
            raise refusal(link, "is damaged")
        link.symlink_to(target)
    # Links can lead through each other, so they are judged only when all are there.
    ends = {link: Path(os.path.realpath(link)) for link in links}
    working = [link for link in links if exists(link)]
    for link, end in ends.items():
        if not end.is_relative_to(folder if link.is_relative_to(folder) else root):
            raise refusal(link, "leads outside the bot's folder")
    # A link that goes straight to its end means the same wherever the folder is moved.
    for link in links:
        link.unlink()
    for link in working:
        link.symlink_to(os.path.relpath(ends[link], link.parent))
