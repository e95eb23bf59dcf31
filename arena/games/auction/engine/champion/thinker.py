"""The champion in one seat, for Python: the bot plays through it, and the coach asks it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arena.games.auction.engine.champion import turns
from arena.games.auction.engine.champion.mind import BIDS, NO_BID, blank_minds
from arena.games.auction.engine.champion.network import load_model
from arena.games.auction.engine.leaves import Leaves, codes
from arena.games.auction.engine.market import total_for_level
from arena.games.auction.engine.position import Position, Seen
from arena.games.auction.engine.world import as_arrays
from arena.games.auction.state import settle


class Forecast(NamedTuple):
    """Of one rival."""

    seat: int
    bid: float
    spread: float  # the standard deviation of its bid
    loss: float  # how much more of a lead it brings to get the letter free than to let this rival have it


class Opinion(NamedTuple):
    bid: int
    rivals: list[Forecast]
    leads: list[float]  # by bid, up to the highest that it weighs
    wins: list[float]  # by bid: the chance to get the letter


class Thinker:
    def __init__(self, leaves: Leaves) -> None:
        self._leaves, self._model = as_arrays(leaves), load_model()
        minds, seats = blank_minds(1)
        self._mind, self._seats = minds[0], seats[0]
        self._bid: int | None = None

    def start_round(self, seat: int, number: int, concealed: str, points: Sequence[int]) -> None:
        """Round 1 starts a game."""
        letters = np.array(codes(concealed), np.int64)
        turns.start_round(self._leaves, self._mind, self._seats, seat, number, letters, np.array(points))
        self._bid = None

    def bid(self, letter: str) -> int:
        if self._bid is None and self._mind["contested"]:
            self._bid = turns.think(self._leaves, self._model, self._mind, self._seats, codes(letter)[0])
        return self._bid or 0

    def see(self, letter: str, bids: Sequence[int | None], winner: int, price: int) -> None:
        """It learns the same whether or not it was asked to bid, so a restart changes nothing."""
        amounts = np.array([NO_BID if bid is None else bid for bid in bids])
        self.bid(letter)
        if self._bid is not None:
            turns.study(self._leaves, self._mind, self._seats, amounts)
        turns.sell(self._leaves, self._mind, self._seats, codes(letter)[0], amounts, winner, price)
        self._bid = None

    def follow(self, seen: Seen) -> None:
        """Takes a stored game's auctions in order."""
        self._join(seen.position)
        _, price = settle([bid for bid in seen.bids if bid is not None], 0)
        self.see(seen.position.letter, seen.bids, seen.winner, price)

    def advise(self, position: Position) -> int:
        """For the position after those that it has followed, or for any if there were none."""
        self._join(position)
        return self.bid(position.letter)

    def opinion(self, position: Position) -> Opinion:
        """The letter must be contested."""
        bid, own = self.advise(position), self._seats[position.seat]
        rivals = [
            Forecast(number, rival["mean_bid"], rival["bid_spread"], own["outcome"] - rival["outcome"])
            for number, rival in enumerate(self._seats[: position.rules.players])
            if number != position.seat and rival["room"]
        ]
        affordable = slice(min(position.points[position.seat], BIDS - 2) + 1)
        payoffs, wins = self._mind["payoffs"][affordable], self._mind["win_chances"][affordable]
        return Opinion(bid, rivals, payoffs.tolist(), wins.tolist())

    def lead_with(self, bid: int, rivals: dict[int, int]) -> float:
        """What a bid for the letter in hand would bring, at the bids that these seats made."""
        share, best = 1 / (self._mind["players"] - 1), max(rivals.values())
        _, price = settle([bid, *rivals.values()], 0)
        leads = [self._seats[self._mind["seat"]]["outcome"] - price] if bid >= best else []
        for number, theirs in rivals.items():
            if theirs == best >= bid:
                rival = self._seats[number]
                told = rival["telling"] * (min(best, BIDS - 1) - rival["mean_bid"])
                leads.append(rival["outcome"] + share * (price - told))
        return float(np.mean(leads))

    def _join(self, position: Position) -> None:
        if position.round == self._mind["round"]:
            return
        seat, rules = position.seat, position.rules
        self.start_round(seat, position.round, position.rack[: rules.hidden], position.points)
        if position.round == 1:
            self._seats["level_total"][: rules.players] = list(map(total_for_level, position.prices))
        for number, rack in enumerate(position.racks):  # in a made-up position, bought with no bids seen
            for letter in codes(rack[rules.hidden :] if number == seat else rack):
                bids = np.full(rules.players, NO_BID)
                turns.sell(self._leaves, self._mind, self._seats, letter, bids, number, 0)
