"""The hundred tiles, and racks of them. On a rack a blank is `?`; on the board, its letter in lower case."""

from collections.abc import Iterable

from arena.games.words import tiles as english

RACK_SIZE = 7
BONUS = 50
BLANK = "?"

COUNTS = {**english.COUNTS, BLANK: 2}
BAG = english.BAG + BLANK * COUNTS[BLANK]
VALUES = {**english.VALUES, **dict.fromkeys(BLANK + english.LETTERS.lower(), 0)}

_AS_TILES = str.maketrans(english.LETTERS.lower(), BLANK * len(english.LETTERS), ".")


def as_rack(tiles: Iterable[str]) -> str:
    """Sorted, which puts `?` first."""
    return "".join(sorted(tiles))


def as_tiles(letters: str) -> str:
    """The tiles that stand for these letters on a board. An empty square, `.`, stands for none."""
    return letters.translate(_AS_TILES)


def value(tiles: str) -> int:
    return sum(map(VALUES.__getitem__, tiles))


def without(rack: str, tiles: str) -> str:
    """What is left of the rack. Tiles that it does not hold are ignored."""
    for tile in tiles:
        rack = rack.replace(tile, "", 1)
    return rack
