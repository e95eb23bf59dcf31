"""Tiles as people type them, and as the game's other programs write them."""

import re
import unicodedata

from arena.errors import ArenaError
from arena.games.crossword.engine.position import excess
from arena.games.crossword.tiles import BLANK, RACK_SIZE, as_rack
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.tile_set import TileSet
from arena.reading.suggest import quoted


def read_tiles(text: str, tiles: TileSet) -> str:
    """With one character for each. Quackle puts bars around a tile of several letters, as in `|CH|`."""
    if text.isascii() and "[" not in text and "|" not in text:
        return text
    return tiles.read(re.sub(r"\|([^|]+)\|", r"[\1]", unicodedata.normalize("NFC", text)))


def read_rack(text: str, place: str, rules: HouseRules) -> str:
    """In either case, and in any order. Spaces and commas may separate the tiles."""
    tiles = read_tiles(re.sub(r"\[[^][]+\]", lambda tile: tile[0].upper(), text), rules.tiles)
    tiles, letters = re.sub(r"[\s,]", "", tiles), rules.tiles.letters
    if odd := re.search(rf"\[[^][]*\]|[^{letters}{letters.lower()}{BLANK}]", tiles):
        problem = f"{quoted(odd[0])} is not a tile. They are {alphabet(rules.tiles)}, and ? for a blank."
    elif len(tiles) > RACK_SIZE:
        problem = f"{quoted(tiles)} has {len(tiles):,} tiles, and a rack holds {RACK_SIZE}"
    elif too_many := excess(rack := as_rack(tiles.upper()), rules):
        problem = f"the rack {rack} has {too_many}"
    else:
        return rack
    raise ArenaError(f"{place}: {rules.tiles.written(problem)}")


def alphabet(tiles: TileSet) -> str:
    return "A to Z" if tiles.letters == USUAL.tiles.letters else tiles.written(" ".join(tiles.letters))
