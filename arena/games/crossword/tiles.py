"""The tiles in play, and racks of them. On a rack a blank is `?`; on the board, its letter in lower case."""

from collections.abc import Iterable
from functools import cache

from arena.games.words.house_rules import USUAL, HouseRules

RACK_SIZE = 7
BLANK = "?"


def tile_counts(rules: HouseRules) -> dict[str, int]:
    return {**rules.tiles.counts, BLANK: rules.tiles.blanks}


def full_bag(rules: HouseRules) -> str:
    return rules.tiles.bag + BLANK * rules.tiles.blanks


@cache
def tile_values(rules: HouseRules) -> dict[str, int]:
    """Of all that can be on a rack or a board."""
    return {**rules.tiles.values, **dict.fromkeys([BLANK, *map(str.lower, rules.tiles.letters)], 0)}


def value(tiles: str, rules: HouseRules = USUAL) -> int:
    return sum(map(tile_values(rules).__getitem__, tiles))


def as_rack(tiles: Iterable[str]) -> str:
    """Sorted, which puts `?` first."""
    return "".join(sorted(tiles))


def as_tiles(letters: str) -> str:
    """The tiles that stand for these letters on a board. An empty square, `.`, stands for none."""
    letters = letters.replace(".", "")
    return letters if letters.isupper() else "".join([BLANK if each.islower() else each for each in letters])


def without(rack: str, tiles: str) -> str:
    """What is left of the rack. Tiles that it does not hold are ignored."""
    for tile in tiles:
        rack = rack.replace(tile, "", 1)
    return rack
