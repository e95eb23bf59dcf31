"""Two players and no concealed letters: a game that is solved, as long as both have points to spare.

If both bid the price at which they do not care who wins, each letter might as well go by the toss of a
coin. A rack is then worth what it scores when filled at random, and that gives the *fair price*. Whoever
bids it cannot fall behind on average, but takes little from a weak rival. Other bids take more, and can be
punished. So a bot risks only what it has won over the fair prices, a sum that the luck of the draw is no
part of.
"""

from collections.abc import Sequence

from arena.games.auction.engine.leaves import Leaves, grow, rack_number, table_value
from arena.games.words.tiles import LETTERS

# A bot's winnings must be more than an error of rounding.
STAKE = 0.5


def is_open_duel(players: int, hidden: int) -> bool:
    return players == 2 and hidden == 0


def fair_price(leaves: Leaves, racks: Sequence[str], letter: str) -> float:
    first, second = (rack_number(leaves, letters) for letters in racks)
    return fair_price_of(leaves, first, second, LETTERS.index(letter))


def fair_price_of(leaves: Leaves, first: int, second: int, letter: int) -> float:
    """The mean of what the letter adds to the two racks. With no slack, the table fills a rack at random."""
    gains = 0.0
    for rack in (first, second):
        gains += table_value(leaves, grow(leaves, rack, letter), 0, 0.0)
        gains -= table_value(leaves, rack, 0, 0.0)
    return gains / 2


def won_over(fair: float, own: int, rival: int) -> float:
    """What one auction's bids gave a seat over the fair price. A tie is the toss of a coin."""
    if own == rival:
        return 0.0
    return fair - rival if own > rival else own - fair


class Winnings:
    """What one seat has won over the fair prices. Outside an open duel, it stays at 0."""

    def __init__(self, leaves: Leaves, seat: int, players: int, hidden: int) -> None:
        self._leaves, self._seat = leaves, seat
        self.applies = is_open_duel(players, hidden)
        self.points = 0.0

    def observe(self, racks: Sequence[str], letter: str, bids: Sequence[int | None]) -> None:
        """`racks` are as before the auction."""
        if not self.applies:
            return
        own, rival = bids[self._seat], bids[1 - self._seat]
        if own is not None and rival is not None:
            self.points += won_over(fair_price(self._leaves, racks, letter), own, rival)
