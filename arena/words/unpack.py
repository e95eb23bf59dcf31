"""A word list's text, from a file that may be compressed."""

import io
from pathlib import Path

from arena.errors import ArenaError
from arena.reading.compression import decompressor
from arena.reading.files import MB, decode, read_limited, shown, size_text

MAX_BYTES = 64 * MB


def read_text(path: Path) -> str:
    data = read_limited(path, MAX_BYTES)
    if data.startswith(b"PK\3\4"):
        raise ArenaError(
            f"{shown(path)} is a zip archive or an office document. Unpack it, or save it as text or CSV."
        )
    if packing := decompressor(data):
        try:
            data = packing.open(io.BytesIO(data)).read(MAX_BYTES + 1)
        except packing.errors as error:
            raise ArenaError(f"{shown(path)} is damaged or incomplete: {error}") from None
        if len(data) > MAX_BYTES:
            raise ArenaError(f"{shown(path)} unpacks to more than the limit of {size_text(MAX_BYTES)}")
    return decode(data, path).text
