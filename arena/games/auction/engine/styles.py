"""The ways in which a rival may bid, given what a kibitzer with its rack would bid.

A style is a spread of bids around a multiple of the kibitzer's. Some part of the time it ignores the rack
and bids out of *habit*: as that rival has bid before, for that letter above all. The blind style always does.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.games.auction.engine.leaves import ALPHABET, whole_units

TOP_BID = 63  # in the table's units; higher ones count as this, unless they are all in
ALL_IN = TOP_BID + 1
BINS = ALL_IN + 1
LOWEST_ADVICE = -8  # how far below 0 a letter's worth is still told apart


class Style(NamedTuple):
    name: str
    scale: float
    spread: float  # of a logistic distribution, in points
    relative_spread: float  # what each point of the bid adds to that
    habitual: float  # the part of its bids that ignore the rack
    prior: float


STYLES = (
    Style("as a kibitzer", 1.0, 0.05, 0.0, 0.01, 0.10),
    Style("almost as a kibitzer", 1.0, 0.3, 0.03, 0.02, 0.15),
    Style("near a kibitzer", 1.0, 0.7, 0.12, 0.04, 0.20),
    Style("loosely", 1.0, 1.5, 0.3, 0.10, 0.15),
    Style("boldly", 1.7, 1.5, 0.3, 0.10, 0.10),
    Style("shyly", 0.55, 0.8, 0.25, 0.10, 0.10),
    Style("very shyly", 0.25, 0.5, 0.3, 0.10, 0.05),
    Style("blindly", 0.0, 1.0, 0.0, 1.0, 0.15),
)
KIBITZER, BLIND = 0, len(STYLES) - 1
DUELLISTS = 3  # the first styles, which in a duel allow for their rival as the kibitzer does
STYLE_COUNT = len(STYLES)
SCALE = np.array([style.scale for style in STYLES])
HABITUAL = np.array([style.habitual for style in STYLES])
PRIOR = np.array([style.prior for style in STYLES])


def _cumulative_chances() -> NDArray[np.float64]:
    advice = np.arange(LOWEST_ADVICE, TOP_BID + 1)[:, None]
    table = np.ones((STYLE_COUNT, len(advice), BINS))
    for at_most, style in zip(table, STYLES, strict=True):
        centre = style.scale * advice
        spread = style.spread + style.relative_spread * np.abs(centre)
        at_most[:, :TOP_BID] = 0.5 + 0.5 * np.tanh((np.arange(TOP_BID) + 0.5 - centre) / (2 * spread))
    return table


# [style, kibitzer's bid - LOWEST_ADVICE, bid]: the chance of at most that bid, when it is not out of habit.
AT_MOST = _cumulative_chances()

_STRANGER = 0.85 ** np.arange(BINS) + 0.002
_STRANGER /= _STRANGER.sum()
_STRANGER_BIDS = 3  # how many of a rival's own bids the guess at a stranger's is worth

# [bid, bid]: one bid makes its neighbours likelier too.
_NEARBY = np.exp(-np.abs(np.arange(BINS) - np.arange(BINS)[:, None]) / (1 + np.arange(BINS)[:, None] / 5))
_NEARBY[ALL_IN] = _NEARBY[:, ALL_IN] = 0
_NEARBY[ALL_IN, ALL_IN] = 1
_NEARBY /= _NEARBY.sum(axis=1, keepdims=True)


class Habits:
    """How each seat has bid in this game. The more it repeats itself, the more literally that is taken."""

    def __init__(self, players: int, unit: int = 1) -> None:
        self._unit = unit
        self._by_letter = np.zeros((players, ALPHABET, BINS))
        self._overall = np.zeros((players, BINS))
        # When a letter came up again: how often the seat bid as before, and how often not.
        self._repeats, self._changes = np.ones((players, 1)), np.full((players, 1), 2.0)

    def add(self, seat: int, letter: int, bid: int, points: int) -> None:
        column = ALL_IN if bid == points else min(whole_units(bid, self._unit), TOP_BID)
        before = self._by_letter[seat, letter]
        if times := before.sum():
            self._repeats[seat] += before[column] / times
            self._changes[seat] += 1 - before[column] / times
        before[column] += 1
        self._overall[seat, column] += 1

    def goes_all_in(self) -> Sequence[int]:
        return np.flatnonzero(self._overall[:, ALL_IN]).tolist()

    def at_most(self, letters: slice = slice(None)) -> NDArray[np.float64]:
        """By [seat, letter, bid]: the chance of at most that bid."""
        steady = self._repeats / (self._repeats + self._changes)
        overall = steady * self._overall + (1 - steady) * (self._overall @ _NEARBY)
        overall += _STRANGER * _STRANGER_BIDS
        # For an erratic seat, its few bids for this letter count for little beside all its others.
        overall *= 3 * self._changes / self._repeats / overall.sum(axis=1, keepdims=True)
        running = (self._by_letter[:, letters] + overall[:, None]).cumsum(axis=2)
        chances: NDArray[np.float64] = running / running[:, :, -1:]
        return chances
