"""A word list's text, from a file that may be compressed."""

import io
from pathlib import Path

from xopen import xopen

from arena.errors import ArenaError
from arena.games.words.tile_set import TileSet
from arena.reading.files import CENTRAL_EUROPEAN, MB, WESTERN, decode, read_limited, shown, size_text

MAX_BYTES = 128 * MB


def read_text(path: Path, tiles: TileSet) -> str:
    packed = read_limited(path, MAX_BYTES)
    try:
        # Given bytes and no name, xopen goes by the content, so a wrong suffix does no harm.
        with xopen(io.BytesIO(packed), "rb", threads=0) as file:
            data = file.read(MAX_BYTES + 1)
    except Exception as error:  # each of its backends has errors of its own
        raise ArenaError(f"{shown(path)} is damaged or incomplete: {error}") from None
    if len(data) > MAX_BYTES:
        raise ArenaError(f"{shown(path)} unpacks to more than the limit of {size_text(MAX_BYTES)}")
    if data.startswith(b"PK\3\4"):
        raise ArenaError(
            f"{shown(path)} is a zip archive or an office document. Unpack it, or save it as text or CSV."
        )
    # Only the tiles tell Polish in an old encoding from French.
    western = all(tile.name.encode(WESTERN[0], "ignore") for tile in tiles.tiles)
    return decode(data, path, WESTERN if western else CENTRAL_EUROPEAN).text
