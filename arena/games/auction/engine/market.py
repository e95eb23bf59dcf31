"""What the engine assumes of the other bidders, and how it learns their prices.

The best rival bid for a letter is uniform from 0 to a ceiling. The constants were tuned on games against
`hunter`, `random` and other kibitzers.
"""

from collections.abc import Sequence
from typing import Any

# Prices halve by this slack, because the rivals fill their racks and drop out.
THIN_SLACK = 3

# Before any bid is seen, the best rival bid is taken to have been 5 in six auctions.
_PRIOR_BID, _PRIOR_AUCTIONS = 5, 6
# No letter is worth more, so a higher bid says no more about prices.
_HIGHEST_TELLING_BID = 60
# The letters that a rack needs cost more than the mean letter, which is often free.
_MARKUP, _BASE = 1.7, 1.5


def rival_ceiling(price: float, appeal: float, slack: int) -> float:
    """`appeal` is the letter's price as a multiple of the level."""
    return 2 * price * appeal * slack / (slack + THIN_SLACK)


def surplus(gain: Any, ceiling: Any, curve: Any) -> Any:
    """The mean profit of bidding a gain of 0 or more. `curve` is 1 / (2 × ceiling), to save a division.

    It keeps the precision of its arguments.
    """
    contested = gain if gain < ceiling else ceiling
    return contested * contested * curve + (gain - contested)


def forced_chance(slack: int) -> float:
    """How often a letter that the bidder does not want falls to it, in a tie at 0."""
    return 0.4 / (slack + 7)


def price_level(total: int, auctions: int) -> float:
    """From the sum of the `telling` best rival bids in that many auctions."""
    return _BASE + _MARKUP * (total + _PRIOR_BID * _PRIOR_AUCTIONS) / (auctions + _PRIOR_AUCTIONS)


def total_for_level(price: float) -> int:
    """The total that gives about this level before any auction."""
    return round((price - price_level(0, 0)) / _MARKUP * _PRIOR_AUCTIONS)


def telling(bid: int) -> int:
    return min(bid, _HIGHEST_TELLING_BID)


class PriceLevel:
    """One seat's estimate of prices, from the best of the other seats' bids in each auction of a game."""

    def __init__(self, seat: int, unit: int = 1) -> None:
        self._seat, self._unit = seat, unit
        self._total = self._auctions = 0

    @property
    def price(self) -> float:
        return self._unit * price_level(self._total // self._unit, self._auctions)

    def observe(self, bids: Sequence[int | None]) -> None:
        rivals = [bid for seat, bid in enumerate(bids) if bid is not None and seat != self._seat]
        if rivals:
            self._total += min(max(rivals), self._unit * _HIGHEST_TELLING_BID)
            self._auctions += 1
