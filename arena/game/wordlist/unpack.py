"""A word list's text, from a file that may be compressed."""

import io
import zlib
from importlib import import_module
from pathlib import Path

from arena.errors import ArenaError
from arena.reading.files import MB, decode, read_limited, shown, size_text

MAX_BYTES = 64 * MB

# Imported on demand: Python can be built without bz2 and lzma.
_MODULES = {b"\x1f\x8b": "gzip", b"BZh91AY": "bz2", b"\xfd7zXZ\0": "lzma"}


def read_text(path: Path) -> str:
    data = read_limited(path, MAX_BYTES)
    if data.startswith(b"PK\3\4"):
        raise ArenaError(
            f"{shown(path)} is a zip archive or an office document. Unpack it, or save it as text or CSV."
        )
    for magic, module in _MODULES.items():
        if data.startswith(magic):
            data = _decompress(data, module, path)
            break
    return decode(data, path).text


def _decompress(data: bytes, module_name: str, path: Path) -> bytes:
    try:
        module = import_module(module_name)
    except ImportError:
        raise ArenaError(f"this Python lacks the {module_name} module. Unpack {shown(path)} first.") from None
    try:
        with module.open(io.BytesIO(data)) as file:
            unpacked: bytes = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error, getattr(module, "LZMAError", OSError)) as error:
        raise ArenaError(f"cannot unpack {shown(path)}, which is damaged or incomplete: {error}") from None
    if len(unpacked) > MAX_BYTES:
        raise ArenaError(f"{shown(path)} unpacks to more than the limit of {size_text(MAX_BYTES)}")
    return unpacked
