"""What one seat can know when it bids. Nothing else in the engine is given more."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from arena.games.auction.engine.kibitzer import Appraisal, appraise
from arena.games.auction.engine.leaves import FULL_BAG, Leaves
from arena.games.auction.engine.market import PriceLevel
from arena.games.auction.engine.open_duel import STAKE, Winnings
from arena.games.auction.record import GameRecord
from arena.games.auction.rules import Rules
from arena.games.auction.tiles import RACK_SIZE
from arena.games.words.tiles import LETTERS


@dataclass(frozen=True)
class Position:
    """Tuples are by seat."""

    rules: Rules
    round: int
    seat: int
    letter: str  # on sale
    racks: tuple[str, ...]  # all of the seat's own letters, and those that the others bought
    points: tuple[int, ...]
    prices: tuple[float, ...]  # the level of prices that a kibitzer in that seat would have learnt
    winnings: float = 0.0  # the seat's, over the fair prices of an open duel
    bag: Sequence[int] = FULL_BAG

    @property
    def rack(self) -> str:
        return self.racks[self.seat]

    @cached_property
    def rooms(self) -> tuple[int, ...]:
        """How many more letters each seat will get."""
        concealed = [0 if seat == self.seat else self.rules.hidden for seat in range(self.rules.players)]
        return tuple(RACK_SIZE - len(rack) - more for rack, more in zip(self.racks, concealed, strict=True))

    @property
    def auctions_left(self) -> int:
        """With this one."""
        return sum(self.rooms)

    @property
    def auction(self) -> int:
        """From 1 within the round."""
        return self.rules.auctions - self.auctions_left + 1

    @property
    def slack(self) -> int:
        return self.auctions_left - self.rooms[self.seat]

    @property
    def is_last_round(self) -> bool:
        return self.round == self.rules.rounds

    @cached_property
    def unseen(self) -> tuple[int, ...]:
        """For each letter, its tiles that are in the bag or concealed by others."""
        seen = Counter("".join(self.racks) + self.letter)
        return tuple(count - seen[letter] for letter, count in zip(LETTERS, self.bag, strict=True))

    def appraise(self, leaves: Leaves) -> Appraisal:
        points, price = self.points[self.seat], self.prices[self.seat]
        return appraise(
            leaves,
            self.racks,
            self.seat,
            self.rules.hidden,
            self.letter,
            self.unseen,
            self.auctions_left,
            points,
            price,
            self.winnings,
        )

    def appraise_boldly(self, leaves: Leaves) -> Appraisal:
        """As a kibitzer that has won enough to leave the fair price of an open duel."""
        return replace(self, winnings=STAKE).appraise(leaves)


class Seen(NamedTuple):
    """A finished auction: the position before it, and the bids by seat, with None for a full rack."""

    position: Position
    bids: Sequence[int | None]
    winner: int

    @property
    def rival_bids(self) -> dict[int, int]:
        """By seat."""
        own = self.position.seat
        return {seat: bid for seat, bid in enumerate(self.bids) if bid is not None and seat != own}


class Observer:
    """Follows one game from one seat."""

    def __init__(self, leaves: Leaves, rules: Rules, seat: int) -> None:
        self._rules, self._seat, self._bag = rules, seat, tuple(leaves.bag)
        self._winnings = Winnings(leaves, seat, rules.players, rules.hidden)
        self._levels = [PriceLevel(other, leaves.unit) for other in range(rules.players)]
        self._round = 0
        self._racks: list[str] = []
        self._points: list[int] = []

    def start_round(self, concealed: str, points: Sequence[int]) -> None:
        self._round += 1
        self._racks = [concealed if seat == self._seat else "" for seat in range(self._rules.players)]
        self._points = list(points)

    def position(self, letter: str) -> Position:
        prices = tuple(level.price for level in self._levels)
        racks, points = tuple(self._racks), tuple(self._points)
        return Position(
            self._rules,
            self._round,
            self._seat,
            letter,
            racks,
            points,
            prices,
            self._winnings.points,
            self._bag,
        )

    def see(self, letter: str, bids: Sequence[int | None], winner: int, price: int) -> Seen:
        seen = Seen(self.position(letter), bids, winner)
        self._winnings.observe(self._racks, letter, bids)
        self._racks[winner] = "".join(sorted(self._racks[winner] + letter))
        self._points[winner] -= price
        for level in self._levels:
            level.observe(bids)
        return seen


def auctions_seen(leaves: Leaves, record: GameRecord, seat: int) -> Iterator[Seen]:
    """Every auction of a stored game, as that seat saw it."""
    players = len(record.seats)
    observer = Observer(leaves, Rules(players, record.hidden, len(record.rounds)), seat)
    points = [record.house.start_points] * players
    for played in record.rounds:
        observer.start_round(played.concealed[seat], points)
        for auction in played.auctions:
            yield observer.see(auction.letter, auction.bids(players), auction.winner, auction.price)
        points = played.totals
