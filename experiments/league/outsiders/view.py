"""All that an outsider is given: facts of the word list, and what the protocol has told its seat.

Letters are numbers, from 0 for A. A rack is a number too: the empty one is 0, and `add` gives the others.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

ALPHABET = 26


class Words(NamedTuple):
    after: Annotated[Any, "i4", ...]
    scores: Annotated[Any, "u2", ...]
    # By rack, full ones too, if it is filled at random from the rest of a fresh bag:
    seven_chance: Annotated[Any, "f4", ...]
    mean_score: Annotated[Any, "f4", ...]  # of the best word, with its bonus
    first_six: int
    first_full: int


VIEW = np.dtype(
    [
        ("seat", "i8"),
        ("players", "i8"),
        ("hidden", "i8"),
        ("round", "i8"),  # from 1
        ("rounds", "i8"),
        ("left", "i8"),  # auctions, with this one
        ("letter", "i8"),  # on sale
        ("rack", "i8"),
        ("held", "i8", ALPHABET),  # copies on the rack
        ("unseen", "i8", ALPHABET),  # copies that are not on it, nor sold, nor on sale
        # By seat:
        ("rooms", "i8", 14),  # letters still to buy
        ("points", "i8", 14),
        ("bought", "i8", 14),  # as a rack
        ("mean_bids", "f8", 14),  # lately, in this game
        # By letter, in this game. They are 4 until it has been sold.
        ("last_prices", "f8", ALPHABET),
        ("top_bids", "f8", ALPHABET),  # a running mean of the winning bid
        ("mean_price", "f8"),  # lately, of all letters
        ("temper", "f8"),  # from 0 to 1, fixed for a game, so that two copies of a bot differ
        ("dice", "i8"),
    ],
    align=True,
)


def add(words: Words, rack: int, letter: int) -> int:
    """The rack must have room, and a bag must have the tile to spare."""
    if rack < words.first_six:
        return words.after[rack * ALPHABET + letter]
    return words.first_full + words.scores[(rack - words.first_six) * ALPHABET + letter]
