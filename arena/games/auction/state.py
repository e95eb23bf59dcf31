"""One game as a state machine.

Each round is `start_round()`, then `sell()` while there are `bidders`, then `score()`.
Points never go below 0, and every rack holds seven when the auctions end.
"""

from bisect import bisect
from collections.abc import Container, Sequence
from typing import Protocol

from arena.games.auction.record import Auction, Round
from arena.games.auction.rules import STARTING_POINTS, Rules
from arena.games.auction.tiles import RACK_SIZE, can_spell, word_score


class Luck(Protocol):
    def letters(self, round_number: int, count: int) -> str: ...

    def tie_breaks(self, round_number: int, count: int) -> Sequence[int]: ...


def settle(amounts: list[int], tie_break: int) -> tuple[int, int]:
    """A sealed second-price auction: the winner's place among the amounts, and the price."""
    if len(amounts) == 1:
        return 0, 0
    ranked = amounts.copy()
    ranked.sort()
    best, price = ranked[-1], ranked[-2]
    place = amounts.index(best)
    if price == best:
        for _ in range(tie_break % amounts.count(best)):
            place = amounts.index(best, place + 1)
    return place, price


class GameState:
    def __init__(self, rules: Rules, words: Container[str], luck: Luck) -> None:
        self.rules = rules
        self.words = words
        self.points = [STARTING_POINTS] * rules.players
        self.racks = [""] * rules.players
        self.bidders: tuple[int, ...] = ()
        self.rounds: list[Round] = []
        self.auctions_left = 0
        self._luck = luck
        self._for_sale = ""
        self._tie_breaks: Sequence[int] = ()

    @property
    def over(self) -> bool:
        return len(self.rounds) == self.rules.rounds and bool(self.rounds[-1].totals)

    @property
    def letter(self) -> str:
        """The letter on sale."""
        return self._for_sale[-self.auctions_left]

    def start_round(self) -> Round:
        if self.over or (self.rounds and not self.rounds[-1].totals):
            raise ValueError("no round can start now")
        players, hidden = self.rules.players, self.rules.hidden
        number = len(self.rounds) + 1
        drawn = self._luck.letters(number, players * RACK_SIZE)
        self.racks = ["".join(sorted(drawn[seat * hidden : (seat + 1) * hidden])) for seat in range(players)]
        self._for_sale = drawn[players * hidden :]
        self.auctions_left = len(self._for_sale)
        self._tie_breaks = self._luck.tie_breaks(number, self.auctions_left)
        self.bidders = tuple(range(players)) if self._for_sale else ()
        self.rounds.append(Round(list(self.racks)))
        return self.rounds[-1]

    def sell(self, amounts: list[int]) -> Auction:
        """Auction the letter, given one bid for each of the `bidders`, each within its points."""
        bidders, left = self.bidders, self.auctions_left
        if len(amounts) != len(bidders) or not left:
            raise ValueError(f"{len(amounts)} bids for {len(bidders)} bidders")
        place, price = settle(amounts, self._tie_breaks[-left])
        winner, letter = bidders[place], self._for_sale[-left]
        self.points[winner] -= price
        rack = self.racks[winner]
        at = bisect(rack, letter)
        self.racks[winner] = f"{rack[:at]}{letter}{rack[at:]}"
        if len(rack) == RACK_SIZE - 1:
            self.bidders = bidders[:place] + bidders[place + 1 :]
        self.auctions_left = left - 1
        auction = Auction(letter, bidders, amounts, winner, price)
        self.rounds[-1].auctions.append(auction)
        return auction

    def score(self, words: Sequence[str | None]) -> Round:
        """End the round, given each seat's word. One that is off the list or the rack counts as none."""
        if self.bidders or not self.rounds or self.rounds[-1].totals:
            raise ValueError("no words are due now")
        played = self.rounds[-1]
        played.words = [
            word if word and word in self.words and can_spell(word, rack) else None
            for word, rack in zip(words, self.racks, strict=True)
        ]
        played.scores = [word_score(word) if word else 0 for word in played.words]
        self.points[:] = map(int.__add__, self.points, played.scores)
        played.totals = list(self.points)
        return played
