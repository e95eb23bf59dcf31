"""The champion in one seat, for Python: the bot plays through it, and the coach asks it."""

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from arena.engines.native.layout import packed
from arena.games.auction.engine.champion import turns
from arena.games.auction.engine.champion.guard import PROOF
from arena.games.auction.engine.champion.guesses import BREADTH
from arena.games.auction.engine.champion.mind import BIDS, NO_BID, Mind, Seat
from arena.games.auction.engine.champion.network import load_model
from arena.games.auction.engine.leaves import Leaves, codes, in_units, whole_units
from arena.games.auction.engine.market import total_for_level
from arena.games.auction.rules import MAX_PLAYERS

if TYPE_CHECKING:
    from arena.games.auction.engine.position import Position, Seen


class Forecast(NamedTuple):
    """Of one rival."""

    seat: int
    bid: float
    spread: float  # the standard deviation of its bid
    loss: float  # how much more of a lead it brings to get the letter free than to let this rival have it
    weight: float  # its part in the total that the lead is over
    is_spy: bool  # it has bid as one that knows the bids beforehand


class Opinion(NamedTuple):
    bid: int
    rivals: list[Forecast]
    leads: list[float]  # by bid, up to the highest that it weighs
    wins: list[float]  # by bid: the chance to get the letter
    chance: float  # to win the game
    boldness: float  # what the letter is worth to that chance, beyond its points
    lowest: int  # that the dice could make its bid


class Thinker:
    """It takes and gives points. Its mind counts in the table's units, the scale on which it learnt."""

    def __init__(self, leaves: Leaves, *, for_points: bool = False) -> None:
        """For points, it aims at the lead over the rivals' mean, and not at the win."""
        self._for_points = for_points
        self._leaves, self._model = packed(in_units(leaves)), load_model()
        self._unit, self._points = leaves.unit, 0
        self._mind, self._seats = Mind(breadth=BREADTH), (Seat * MAX_PLAYERS)()
        self._bid: int | None = None

    def start_game(self, rounds: int, seed: int = -1) -> None:
        """With no seed it rolls no dice."""
        self._mind.rounds, self._mind.seed = 0 if self._for_points else rounds, seed

    def start_round(self, seat: int, number: int, concealed: str, points: Sequence[int]) -> None:
        letters, held = array("q", codes(concealed)), self._in_units(points)
        self._points = points[seat]
        turns.start_round(self._leaves, self._mind, self._seats, seat, number, letters, held)
        self._bid = None

    def bid(self, letter: str) -> int:
        if self._bid is None and self._mind.contested:
            self._bid = turns.think(self._leaves, self._model, self._mind, self._seats, codes(letter)[0])
        return min((self._bid or 0) * self._unit, self._points)

    def see(self, letter: str, bids: Sequence[int | None], winner: int, price: int) -> None:
        """It learns the same whether or not it was asked to bid, so a restart changes nothing."""
        amounts = self._in_units(bids)
        self.bid(letter)
        if self._bid is not None:
            turns.study(self._leaves, self._mind, self._seats, amounts)
        turns.sell(
            self._leaves, self._mind, self._seats, codes(letter)[0], amounts, winner, price // self._unit
        )
        self._points -= price * (winner == self._mind.seat)
        self._bid = None

    def follow(self, seen: "Seen") -> None:
        """Takes a stored game's auctions in order."""
        self._join(seen.position)
        price = sorted(bid or 0 for bid in seen.bids)[-2]
        self.see(seen.position.letter, seen.bids, seen.winner, price)

    def advise(self, position: "Position") -> int:
        """For the position after those that it has followed, or for any if there were none."""
        self._join(position)
        return self.bid(position.letter)

    def opinion(self, position: "Position") -> Opinion:
        """The letter must be contested."""
        bid, own, unit = self.advise(position), self._seats[position.seat], self._unit
        rivals = [
            Forecast(
                number,
                unit * rival.mean_bid,
                unit * rival.bid_spread,
                unit * (own.outcome - rival.outcome),
                rival.weight,
                rival.suspicion >= PROOF,
            )
            for number, rival in enumerate(self._seats[: position.rules.players])
            if number != position.seat and rival.room
        ]
        affordable = self._in_units(range(min(position.points[position.seat], unit * (BIDS - 2)) + 1))
        leads = [unit * self._mind.payoffs[each] for each in affordable]
        wins = [self._mind.win_chances[each] for each in affordable]
        lowest = next((unit * each for each in range(BIDS - 1) if self._mind.chances[each]), bid)
        return Opinion(
            bid, rivals, leads, wins, self._mind.chance, unit * self._mind.boldness, min(lowest, bid)
        )

    def lead_with(self, bid: int, rivals: dict[int, int]) -> float:
        """What a bid for the letter in hand would bring, at the bids that these seats made."""
        best = max(rivals.values())
        price, unit = sorted([bid, *rivals.values()])[-2], self._unit
        leads = [unit * self._seats[self._mind.seat].outcome - price] if bid >= best else []
        for number, theirs in rivals.items():
            if theirs == best >= bid:
                rival = self._seats[number]
                told = rival.telling * (min(best, unit * (BIDS - 1)) - unit * rival.mean_bid)
                leads.append(unit * rival.outcome + rival.weight * (price - told))
        return float(sum(leads) / len(leads))

    def _in_units(self, amounts: Sequence[int | None]) -> "array[int]":
        return array("q", [NO_BID if each is None else whole_units(each, self._unit) for each in amounts])

    def _join(self, position: "Position") -> None:
        if position.round == self._mind.round:
            return
        seat, rules = position.seat, position.rules
        self.start_game(rules.rounds)
        self.start_round(seat, position.round, position.rack[: rules.hidden], position.points)
        if position.round == 1:
            for number, price in enumerate(position.prices):
                self._seats[number].level_total = total_for_level(price / self._unit)
        for number, rack in enumerate(position.racks):  # in a made-up position, bought with no bids seen
            for letter in codes(rack[rules.hidden :] if number == seat else rack):
                bids = array("q", [NO_BID] * rules.players)
                turns.sell(self._leaves, self._mind, self._seats, letter, bids, number, 0)
