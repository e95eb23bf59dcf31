"""One game as a position.

Each round is `sell()` while there are `bidders`, and then `score()`, which begins the next.
Points never go below 0, and every rack holds seven when the auctions end.
"""

from bisect import bisect
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from random import Random
from typing import Protocol, Self

from arena.games.auction.record import Auction, Round
from arena.games.auction.rules import Rules
from arena.games.auction.tiles import RACK_SIZE, best_word, can_spell, letters_in_play, word_score, words_in
from arena.games.words.lexicon import Lexicon
from arena.model.state import State

NO_WORD = "-"
_HIGHEST_CASUAL_BID = 8
_HIGHEST_ACTION = 100  # or twice the bonus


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


@cache
def _bids(highest: int) -> list[str]:
    return [str(amount) for amount in range(highest + 1)]


class GameState(State):
    """Its fields have one character for each tile. What it takes and gives as a `State` has brackets."""

    def __init__(self, rules: Rules, lexicon: Lexicon, luck: Luck) -> None:
        self.rules = rules
        self.lexicon = lexicon
        self.house = lexicon.rules
        self.points = [self.house.start_points] * rules.players
        self.rounds: list[Round] = []
        self.over = False
        # Of the present round.
        self.racks: list[str]
        self.bidders: tuple[int, ...]
        self.auctions_left: int
        self._tie_breaks: Sequence[int]
        self._luck = luck
        self._everyone = tuple(range(rules.players))
        self._start_round()

    @property
    def letter(self) -> str:
        """The letter on sale."""
        return self._for_sale[-self.auctions_left]

    def to_move(self) -> tuple[int, ...]:
        return self.bidders or (() if self.over else self._everyone)

    def observation(self, seat: int) -> str:
        """The letter on sale, its points and rack, the auctions and rounds left, then each seat."""
        own = [self.letter if self.bidders else "-", self.points[seat], self.racks[seat] or "-"]
        table = [
            f"{points}:{bought or '-'}" for points, bought in zip(self.points, self._bought(), strict=True)
        ]
        fields = [*own, self.auctions_left, self._rounds_left, *table]
        return self.house.tiles.written(" ".join(map(str, fields)))

    def legal_moves(self, seat: int) -> list[str]:
        if seat not in self.to_move():
            return []
        if self.bidders:
            return list(map(str, range(self.points[seat] + 1)))
        return [NO_WORD, *map(self.house.tiles.written, words_in(self.lexicon, self.racks[seat]))]

    def apply(self, moves: Mapping[int, str]) -> None:
        seats = self.to_move()
        if not seats or moves.keys() != set(seats):
            raise ValueError(f"the seats to move are {list(seats)}, not {list(moves)}")
        answers = [self.house.tiles.read(str(moves[seat]).upper()) for seat in seats]
        for seat, answer in zip(seats, answers, strict=True):
            affordable = answer.isdecimal() and int(answer) <= self.points[seat]
            if not (affordable if self.bidders else answer == NO_WORD or self._holds(seat, answer)):
                move, seen = self.house.tiles.written(answer), self.observation(seat)
                raise ValueError(f"{move} is no legal move of seat {seat}, which sees {seen}")
        if self.bidders:
            self.sell(list(map(int, answers)))
        else:
            self.score(answers)

    def scores(self) -> list[int]:
        return list(self.points)

    def clone(self) -> Self:
        twin, played = copy(self), self.rounds[-1]
        twin.points, twin.racks = list(self.points), list(self.racks)
        twin.rounds = [*self.rounds[:-1], replace(played, auctions=list(played.auctions))]
        return twin

    def features(self, seat: int) -> list[float]:
        """docs/games/learning.md gives the layout."""
        on_sale, rack, bought = self.letter if self.bidders else "", self.racks[seat], self._bought()
        rivals = [*self._everyone[seat + 1 :], *self._everyone[:seat]]
        seen = on_sale + rack + "".join(bought[rival] for rival in rivals)
        letters, counts = letters_in_play(self.house), self.house.tiles.counts
        features: list[float] = [*map(on_sale.count, letters), *map(rack.count, letters)]
        features += [counts[letter] - seen.count(letter) for letter in letters]
        features += self.points[seat], self.auctions_left, self._rounds_left
        for rival in rivals:
            features += *map(bought[rival].count, letters), self.points[rival]
        return features

    def actions(self, seat: int) -> list[str | None]:
        """Each is the bid of its number. For the word there is one, which names the best."""
        bids = _bids(max(_HIGHEST_ACTION, 2 * self.house.bonus))
        moves = bids[: self.points[seat] + 1] if self.bidders else [self._best_word(seat)]
        return [*moves, *[None] * (len(bids) - len(moves))]

    def casual_move(self, seat: int, dice: Random) -> str:
        if self.bidders:
            return str(min(self.points[seat], dice.randint(0, _HIGHEST_CASUAL_BID)))
        return self._best_word(seat)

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
        if self.bidders or self.over:
            raise ValueError("no words are due now")
        played = self.rounds[-1]
        named = zip(self._everyone, words, strict=True)
        played.words = [word if word and self._holds(seat, word) else None for seat, word in named]
        played.scores = [word_score(word, self.house) if word else 0 for word in played.words]
        self.points[:] = map(int.__add__, self.points, played.scores)
        played.totals = list(self.points)
        if self._rounds_left:
            self._start_round()
        else:
            self.over = True
        return played

    @property
    def _rounds_left(self) -> int:
        """After this one."""
        return self.rules.rounds - len(self.rounds)

    def _start_round(self) -> None:
        players, hidden = self.rules.players, self.rules.hidden
        number = len(self.rounds) + 1
        drawn = self._luck.letters(number, players * RACK_SIZE)
        self.racks = ["".join(sorted(drawn[seat * hidden : (seat + 1) * hidden])) for seat in range(players)]
        self._for_sale = drawn[players * hidden :]
        self.auctions_left = len(self._for_sale)
        self._tie_breaks = self._luck.tie_breaks(number, self.auctions_left)
        self.bidders = self._everyone if self._for_sale else ()
        self.rounds.append(Round(list(self.racks)))

    def _bought(self) -> list[str]:
        return Round([""] * self.rules.players, self.rounds[-1].auctions).racks()

    def _holds(self, seat: int, word: str) -> bool:
        return word in self.lexicon.words and can_spell(word, self.racks[seat])

    def _best_word(self, seat: int) -> str:
        return self.house.tiles.written(best_word(self.lexicon, self.racks[seat]) or NO_WORD)
