"""The rules that the engine can play by."""

from arena.games.auction.tiles import letters_in_play
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.tiles import LETTERS


def why_not(house: HouseRules) -> str | None:
    if others := [house.tiles.written(tile) for tile in letters_in_play(house) if tile not in LETTERS]:
        return f"the auction's engine knows only the tiles A to Z, and this set has {', '.join(others)}."
    if (house.tiles, house.bonus) == (USUAL.tiles, USUAL.bonus):
        return None
    return "the auction's engine knows only the English tiles and a bonus of 50."
