"""The rules that the engine can play by."""

from arena.games.words.house_rules import USUAL, HouseRules


def why_not(house: HouseRules) -> str | None:
    if (house.tiles, house.bonus) == (USUAL.tiles, USUAL.bonus):
        return None
    return "the auction's engine knows only the English tiles and a bonus of 50."
