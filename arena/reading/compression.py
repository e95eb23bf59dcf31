"""Recognises gzip, bzip2 and xz by a file's first bytes."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import IO

from arena.errors import ArenaError

# Imported on demand, because Python can be built without the last two.
_MODULES = {rb"\x1f\x8b": "gzip", rb"BZh[1-9]1AY": "bz2", rb"\xfd7zXZ\x00": "lzma"}


@dataclass(frozen=True, slots=True)
class Decompressor:
    open: Callable[[IO[bytes]], IO[bytes]]
    errors: tuple[type[Exception], ...]  # what reading a damaged file raises


def decompressor(start: bytes) -> Decompressor | None:
    name = next((name for magic, name in _MODULES.items() if re.match(magic, start)), None)
    if name is None:
        return None
    try:
        module = import_module(name)
    except ImportError:
        raise ArenaError(f"this Python was built without the {name} module. Unpack the file first.") from None
    return Decompressor(module.open, (OSError, EOFError, zlib.error, getattr(module, "LZMAError", OSError)))
