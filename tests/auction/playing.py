"""Whole games with random bids, played without bots."""

import random
from itertools import product

from hypothesis import strategies as st

from arena.games.auction.draw import Draw
from arena.games.auction.rules import Rules
from arena.games.auction.state import GameState
from arena.games.auction.tiles import best_word
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.tile_set import Tile, TileSet
from arena.games.words.tiles import LETTERS
from arena.model.luck import Deal

PAIRS = Lexicon("pairs", map("".join, product("AEIOU", LETTERS)))

rules = st.builds(Rules, st.integers(2, 14), st.integers(0, 7), st.integers(1, 3))


# Tiles of several letters beside those letters, bytes that pass for white space, and a letter with no tile.
_ODD = {
    "A": (5, 1),
    "Å": (3, 7),
    "C": (4, 2),
    "CH": (3, 9),
    "H": (3, 4),
    "L": (3, 0),
    "L·L": (2, 30),
    "Q": (0, 5),
}
ODD_RULES = HouseRules(
    TileSet("custom", tuple(Tile(name, *numbers) for name, numbers in _ODD.items()), 2),
    bonus=300,
    start_points=7,
)


def odd_words():
    dice, bag = random.Random(1), ODD_RULES.tiles.bag
    words = {"".join(dice.sample(bag, size)) for size in range(2, 8) for _ in range(40)}
    return Lexicon("odd", words | {"Q", "QA"}, ODD_RULES)


def play_out(rules, seed, words=PAIRS):
    dice = random.Random(seed)
    game = GameState(rules, words, Draw(Deal(seed, "t", rules.hidden, 0), words.rules.tiles.bag))
    while not game.over:
        while game.bidders:
            game.sell([min(dice.choice((0, 0, 3, 20, 999)), game.points[seat]) for seat in game.bidders])
        game.score([best_word(words, rack) for rack in game.racks])
    return game
