"""Paths, bytes and encodings."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from arena.errors import ArenaError
from arena.reading.suggest import closest

KB = 1 << 10
MB = 1 << 20

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = ("cp1252", "latin-1")
CENTRAL_EUROPEAN = ("cp1250", "iso8859-2")


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    encoding: str  # to save a changed text the same way, byte-order mark included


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


def decode(data: bytes, path: Path, legacy: tuple[str, ...] = WESTERN) -> Decoded:
    from chardet import detect

    # With nothing after it, a last `é` would pass for the first half of a character in UTF-8.
    found = detect(data + data[:4], include_encodings=_UNICODE + legacy, max_bytes=len(data) + 5)["encoding"]
    encoding = "utf-8" if found is None or found == "ascii" else found  # so that any name can be added
    with suppress(UnicodeError):
        if "\0" not in (text := data.decode(encoding)) and not text.startswith(("%PDF-", "{\\rtf", "ï»¿")):
            return Decoded(text, encoding)
    raise ArenaError(f"{shown(path)} is not plain text. Save it as text, in UTF-8.")
