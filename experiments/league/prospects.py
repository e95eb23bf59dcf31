"""Tables of racks that owe nothing to the superleaves, for the kinds that should think as strangers do.

Each gives a rack's value when it may still pass up a number of letters.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from arena.engines.native import entry
from arena.games.auction.engine.champion.network import Array
from arena.games.auction.engine.leaves import ALPHABET, LETTER_BITS, LETTER_MASK, Leaves, grow
from arena.games.words.house_rules import USUAL
from experiments.league.outsiders.view import Words

PASSES = 16
# The bargain hunter's market: every letter has one price, and it gets half of those that it wants.
POSTED_PRICE, LUCK = 4.0, 0.5
_SCORES = np.arange(256, dtype=np.float32)


class Prospects(NamedTuple):
    """By [rack, passes], with the full racks after the others."""

    sevens: Annotated[Any, "f4", ..., ...]  # the chance of one
    bargains: Annotated[Any, "f4", ..., ...]  # the score, less the prices paid
    words: Words  # for the outsiders


def solve_prospects(leaves: Leaves) -> Prospects:
    sevens = _solve(leaves, (USUAL.bonus <= _SCORES).astype(np.float32), 0.0, 1.0)
    bargains = _solve(leaves, _SCORES, POSTED_PRICE, LUCK)
    at_random = sevens[:, 0].copy(), bargains[:, 0].copy()
    words = Words(leaves.after, leaves.scores, *at_random, leaves.first_six, leaves.first_full)
    return Prospects(sevens, bargains, words)


def copies_held(leaves: Leaves, rack: int, letter: int) -> int:
    letters, copies = leaves.spelling[rack], 0
    while letters:
        copies += letters & LETTER_MASK == letter + 1
        letters >>= LETTER_BITS
    return copies


def prospect(table: Array, rack: int, passes: float) -> float:
    passes = min(max(passes, 0.0), PASSES - 1.001)
    whole = int(passes)
    return table[rack, whole] + (passes - whole) * (table[rack, whole + 1] - table[rack, whole])


def _solve(leaves: Leaves, endings: Array, price: float, luck: float) -> Array:
    table = np.empty((leaves.first_full + len(endings), PASSES), np.float32)
    table[leaves.first_full :] = endings[:, None]
    _solve_racks(leaves, table, price, luck, np.empty(ALPHABET), np.empty(ALPHABET, np.int64))
    return table


@entry
def _solve_racks(
    leaves: Leaves,
    table: Annotated[Any, "f4", ..., ...],
    price: float,
    luck: float,
    left: Annotated[Any, "f8", ...],
    grown: Annotated[Any, "i8", ...],
) -> None:
    for rack in range(leaves.first_full - 1, -1, -1):
        tiles = value = 0.0
        for letter in range(ALPHABET):
            left[letter] = leaves.bag[letter] - copies_held(leaves, rack, letter)
            grown[letter] = grow(leaves, rack, letter) if left[letter] else leaves.first_full
            tiles += left[letter]
            value += left[letter] * table[grown[letter], 0]
        table[rack, 0] = value = value / tiles
        for passes in range(1, PASSES):
            profit = 0.0
            for letter in range(ALPHABET):
                profit += left[letter] * max(table[grown[letter], passes] - price - value, 0.0)
            table[rack, passes] = value = value + luck * profit / tiles
