"""Whole games with random bids, played without bots."""

import random
from itertools import product

from hypothesis import strategies as st

from arena.games.auction.draw import Draw
from arena.games.auction.rules import Rules
from arena.games.auction.state import GameState
from arena.games.auction.tiles import best_word
from arena.games.words.lexicon import Lexicon
from arena.games.words.tiles import LETTERS
from arena.model.luck import Deal

PAIRS = Lexicon("pairs", map("".join, product("AEIOU", LETTERS)))

rules = st.builds(Rules, st.integers(2, 14), st.integers(0, 7), st.integers(1, 3))


def play_out(rules, seed):
    dice = random.Random(seed)
    game = GameState(rules, PAIRS, Draw(Deal(seed, "t", rules.hidden, 0)))
    while not game.over:
        while game.bidders:
            game.sell([min(dice.choice((0, 0, 3, 20, 999)), game.points[seat]) for seat in game.bidders])
        game.score([best_word(PAIRS, rack) for rack in game.racks])
    return game
