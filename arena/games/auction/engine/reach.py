"""The rules that the engine can play by: any counts and values over A to Z, and any bonus."""

from arena.games.auction.tiles import RACK_SIZE, letters_in_play
from arena.games.words.house_rules import HouseRules
from arena.games.words.tiles import LETTERS


def why_not(house: HouseRules) -> str | None:
    if others := [house.tiles.written(tile) for tile in letters_in_play(house) if tile not in LETTERS]:
        return (
            f"the auction's engine knows only the tiles A to Z, and this set has {', '.join(others)}. "
            "The built-ins random, face-value and hunter play with every set."
        )
    if len(house.tiles.bag) < 2 * RACK_SIZE:
        return f"a table of 2 needs {2 * RACK_SIZE} tiles, and the set has only {len(house.tiles.bag)}."
    return None
