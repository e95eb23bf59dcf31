"""Racks as people type them."""

import re

from arena.errors import ArenaError
from arena.games.crossword.engine.position import excess
from arena.games.crossword.tiles import RACK_SIZE, as_rack
from arena.reading.suggest import quoted


def read_rack(text: str, place: str) -> str:
    """In either case, and in any order. Spaces and commas may separate the tiles."""
    tiles = re.sub(r"[\s,]", "", text)
    if odd := re.search(r"[^A-Za-z?]", tiles):
        raise ArenaError(f"{place}: {quoted(odd[0])} is not a tile. They are A to Z, and ? for a blank.")
    if len(tiles) > RACK_SIZE:
        raise ArenaError(f"{place}: {quoted(tiles)} has {len(tiles):,} tiles, and a rack holds {RACK_SIZE}")
    rack = as_rack(tiles.upper())
    if too_many := excess(rack):
        raise ArenaError(f"{place}: the rack {rack} has {too_many}")
    return rack
