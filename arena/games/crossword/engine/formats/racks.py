"""Tiles as people type them, and as the game's other programs write them."""

import re
import unicodedata
from functools import cache

from arena.errors import ArenaError
from arena.games.crossword.engine.position import excess
from arena.games.crossword.tiles import BLANK, RACK_SIZE, as_rack
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.shipped_rules import TILE_SETS
from arena.games.words.tile_set import TileSet
from arena.reading.suggest import quoted


def read_tiles(text: str, tiles: TileSet) -> str:
    """With one character for each.

    Quackle writes `|CH|` for `[CH]`. A tile such as the Catalan QU needs no marks, since Q alone is none.
    """
    text = tiles.read(re.sub(r"\|([^|]+)\|", r"[\1]", unicodedata.normalize("NFC", text)))
    for name, letter in _unmistakable(tiles):
        text = text.replace(name, letter)
    return text


@cache
def _unmistakable(tiles: TileSet) -> list[tuple[str, str]]:
    named = zip((tile.name for tile in tiles.tiles), tiles.letters, strict=True)
    upper = [(name, letter) for name, letter in named if not set(name) <= set(tiles.letters)]
    return upper + [(name.lower(), letter.lower()) for name, letter in upper]


def read_rack(text: str, place: str, rules: HouseRules) -> str:
    """In either case, and in any order. Spaces and commas may separate the tiles."""
    tiles = read_tiles(re.sub(r"\[[^][]+\]", lambda tile: tile[0].upper(), text), rules.tiles)
    tiles, letters = re.sub(r"[\s,]", "", tiles), rules.tiles.letters
    if odd := re.search(rf"\[[^][]*\]|[^{letters}{letters.lower()}{BLANK}]", tiles):
        problem = f"{quoted(odd[0])} is not a tile. They are {alphabet(rules.tiles)}, and ? for a blank."
        problem += other_tiles(odd[0])
    elif len(tiles) > RACK_SIZE:
        problem = f"{quoted(tiles)} has {len(tiles):,} tiles, and a rack holds {RACK_SIZE}"
    elif too_many := excess(rack := as_rack(tiles.upper()), rules):
        problem = f"the rack {rack} has {too_many}"
    else:
        return rack
    raise ArenaError(f"{place}: {rules.tiles.written(problem)}")


def other_tiles(tile: str) -> str:
    """A sentence on the sets that have it, if any does."""
    name = tile.strip("[]").upper()
    sets = [
        each.name for each in TILE_SETS.values() if any(one.name == name and one.copies for one in each.tiles)
    ]
    return f" It is one of --tiles {' or '.join(sets)}." if 0 < len(sets) < 3 else ""


def alphabet(tiles: TileSet) -> str:
    return "A to Z" if tiles.letters == USUAL.tiles.letters else tiles.written(" ".join(tiles.letters))
