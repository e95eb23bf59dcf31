"""Paths, bytes and encodings."""

import codecs
import os
from dataclasses import dataclass
from pathlib import Path

from arena.errors import ArenaError
from arena.reading.suggest import closest

KB = 1 << 10
MB = 1 << 20

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = {
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-8": codecs.BOM_UTF8,
}


@dataclass(frozen=True, slots=True)
class Decoded:
    """A file's text, with what it takes to save a changed text the same way."""

    text: str
    encoding: str
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def size_text(size: int) -> str:
    for unit, shift in (("TB", 40), ("GB", 30), ("MB", 20), ("KB", 10)):
        if size >> shift:
            return f"{size / (1 << shift):.4g} {unit}"
    return f"{size} bytes"


def shown(path: Path) -> str:
    """The path as its user would type it from the working directory."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, never raises: any text may be tried as a path."""
    return os.path.exists(path)  # noqa: PTH110


def typed_path(text: str, base: Path) -> Path:
    """The absolute path that the text means, with `~` expanded and Windows separators understood."""
    readings = [base / os.path.expanduser(form) for form in (text, text.replace("\\", "/"))]  # noqa: PTH111
    return Path(os.path.realpath(next((path for path in readings if exists(path)), readings[-1])))


def no_such_path(path: Path) -> str:
    """Say that the path is missing, and offer a neighbour with a like name."""
    gap = next((step for step in (path, *path.parents) if exists(step.parent)), path)
    try:
        neighbours = {entry.name: entry.name for entry in gap.parent.iterdir()}
    except OSError:
        neighbours = {}
    by_stem = {Path(name).stem: name for name in neighbours}
    near = by_stem.get(gap.name) or closest(gap.name, neighbours)
    message = f"{shown(path)} does not exist."
    if near is None or near == gap.name:
        return message
    return f"{message} Did you mean {shown(gap.parent / near / path.relative_to(gap))}?"


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise ArenaError(no_such_path(path)) from None
    except OSError as error:
        raise ArenaError(f"cannot read {shown(path)}: {error.strerror}") from None
    if len(data) > limit:
        raise ArenaError(f"{shown(path)} is larger than the limit of {size_text(limit)}")
    return data


def decode(data: bytes, path: Path) -> Decoded:
    """UTF-8, 16 or 32, or else the Western code page of Windows, which covers Latin-1."""
    mark = next((mark for mark in _MARKS.values() if data.startswith(mark)), b"")
    encodings = [name for name in _MARKS if _MARKS[name] == mark] or _unmarked_encodings(data)
    for encoding in encodings:
        try:
            text = data[len(mark) :].decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and not text.startswith(("%PDF-", "{\\rtf")):
            return Decoded(text, encoding, mark)
    raise ArenaError(f"{shown(path)} is not plain text. Save it as text, in UTF-8.")


def _unmarked_encodings(data: bytes) -> list[str]:
    # Western text in UTF-16 has a zero in every other byte.
    start = data[:256]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) * 2 > len(high_bytes):
            return [encoding]
    return ["utf-8", "cp1252", "latin-1"]
