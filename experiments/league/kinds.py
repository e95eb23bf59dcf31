"""The kinds of bot in the league, and the knobs that tuning may turn."""

from enum import IntEnum
from typing import Any

import numpy as np

from arena.games.auction.engine.leaves import ALPHABET


class Kind(IntEnum):
    SHADED = 0
    INFLATED = 1
    FIXED_PRICE = 2
    HUNTER = 3
    BLOCKER = 4
    RAISER = 5
    EARLY_BUYER = 6
    RULE_OF_THUMB = 7
    ODDS_PLAYER = 8
    BARGAIN_HUNTER = 9
    LATE_BUYER = 10
    SHADOW = 11
    # These are not tuned.
    KIBITZER = 12
    RANDOM = 13
    CONSTANT = 14
    OUTSIDER = 15
    CHAMPION = 16
    MIMIC = 17  # a champion that knows what the others would bid, as one that runs their code does
    SLY_MIMIC = 18  # and that bids less where it would be found out

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


# No game with one of these at the table has any part in making the champion.
HELD_OUT = (Kind.ODDS_PLAYER, Kind.BARGAIN_HUNTER, Kind.LATE_BUYER, Kind.SHADOW)

_OFFSET, _SCALE, _PRICES = (-2.0, 5.0), (0.5, 1.6), (0.3, 1.3)
# By kind, in the order that bidding.py reads them: each knob's bounds.
KNOBS = {
    Kind.SHADED: {"offset": _OFFSET, "scale": (0.5, 0.9), "prices": _PRICES},
    Kind.INFLATED: {"offset": _OFFSET, "scale": (1.1, 1.7), "prices": _PRICES},
    Kind.FIXED_PRICE: {"offset": _OFFSET, "price": (2.0, 22.0)},
    Kind.HUNTER: {"offset": (0.0, 9.0), "seven": (8.0, 70.0), "power": (0.2, 0.9)},
    Kind.BLOCKER: {"offset": _OFFSET, "scale": _SCALE, "spite": (0.1, 0.7), "prices": _PRICES},
    Kind.RAISER: {"offset": _OFFSET, "usual": (0.5, 1.1), "risk": (1.0, 8.0), "prices": _PRICES},
    Kind.EARLY_BUYER: {"offset": _OFFSET, "scale": _SCALE, "haste": (1.5, 7.0), "prices": _PRICES},
    Kind.RULE_OF_THUMB: {
        "offset": (-1.0, 6.0),
        "taste": (0.3, 2.2),
        "seven": (8.0, 40.0),
        "outs": (0.1, 0.8),
    },
    Kind.ODDS_PLAYER: {
        "offset": (0.0, 8.0),
        "seven": (20.0, 80.0),
        "patience": (0.02, 0.6),
        "face": (0.0, 0.6),
    },
    Kind.BARGAIN_HUNTER: {"offset": _OFFSET, "scale": _SCALE, "patience": (0.15, 1.5)},
    Kind.LATE_BUYER: {"offset": _OFFSET, "first": (0.3, 0.9), "last": (1.0, 1.8), "prices": _PRICES},
    Kind.SHADOW: {"offset": _OFFSET, "margin": (0.0, 4.0), "risk": (1.0, 12.0), "prices": _PRICES},
}
TRAINED_ON = tuple(kind for kind in KNOBS if kind not in HELD_OUT)
MOST_KNOBS = 4

# One seat of one game.
ENTRANT = np.dtype(
    [
        ("kind", "i8"),
        ("knobs", "f8", MOST_KNOBS),
        # Quirks, which make strangers of the kinds in training.
        ("tastes", "f8", ALPHABET),  # added to its bid for each letter
        ("noise", "f8"),
        ("model", "i8"),  # for a champion
        ("learns", "?"),
        ("for_points", "?"),  # and not for the win
        ("breadth", "i8"),  # of its guesses, or 0 for the usual
        ("dice", "i8"),
        # What it knows during the game.
        ("rack", "i8"),
        ("shown", "i8"),  # the part of the rack that it bought
        ("room", "i8"),
        ("points", "i8"),
        ("unseen", "i8", ALPHABET),
        ("level_total", "i8"),
        ("level_auctions", "i8"),
        ("winnings", "f8"),
        ("best_bids", "f8", ALPHABET),  # a running mean of the best rival bid for each letter
        ("excess", "f8"),  # a running mean of its bids, less what its shown letters would justify
    ],
    align=True,
)
DICE = (1 << 31) - 1  # an entrant's `dice` are above 0 and below this


def roll(own: Any) -> float:
    """Uniform from 0 to 1, and neither."""
    own.dice = own.dice * 48271 % DICE
    return own.dice / DICE
