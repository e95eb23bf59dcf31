"""Two players and no concealed letters: a game that is solved, as long as both have points to spare.

If both bid the price at which they do not care who wins, each letter might as well go by the toss of a
coin. A rack is then worth what it scores when filled at random, and that gives the *fair price*. Whoever
bids it cannot fall behind on average, but takes little from a weak rival. Other bids take more, and can be
punished. So a bot risks only what it has won over the fair prices, a sum that the luck of the draw is no
part of.
"""

from collections.abc import Sequence
from typing import NamedTuple

from arena.games.auction.engine.leaves import Leaves, grow, rack_number, table_value
from arena.games.auction.tiles import RACK_SIZE
from arena.words.tiles import LETTERS

# A bot's winnings must be more than an error of rounding.
STAKE = 0.5


class Advice(NamedTuple):
    worth: float
    bid: int


def is_open_duel(players: int, hidden: int) -> bool:
    return players == 2 and not hidden


def fair_price(leaves: Leaves, racks: Sequence[str], letter: str) -> float:
    """The mean of what the letter adds to the two racks. With no slack, the table fills a rack at random."""
    gains = 0.0
    for letters in racks:
        rack = rack_number(leaves, letters)
        gains += table_value(leaves, grow(leaves, rack, LETTERS.index(letter)), 0, 0.0)
        gains -= table_value(leaves, rack, 0, 0.0)
    return gains / 2


class Caution:
    """Says when one seat should keep to the fair price. Outside an open duel, it never does."""

    def __init__(self, leaves: Leaves, seat: int, players: int, hidden: int) -> None:
        self._leaves, self._seat = leaves, seat
        self.applies = is_open_duel(players, hidden)
        self.winnings = 0.0

    def observe(self, racks: Sequence[str], letter: str, bids: Sequence[int | None]) -> None:
        """`racks` are as before the auction."""
        if not self.applies:
            return
        own, rival = bids[self._seat], bids[1 - self._seat]
        if own is not None and rival is not None and own != rival:
            fair = fair_price(self._leaves, racks, letter)
            self.winnings += fair - rival if own > rival else own - fair

    def advice(self, racks: Sequence[str], letter: str, points: int) -> Advice | None:
        """None if the seat is free to bid as it likes."""
        if not self.applies or self.winnings >= STAKE or max(map(len, racks)) == RACK_SIZE:
            return None
        fair = fair_price(self._leaves, racks, letter)
        return Advice(fair, max(0, min(points, round(fair))))
