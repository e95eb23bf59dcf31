"""How bots bid and spell, and what letters sell for: the figures that need whole games, not summaries."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import astuple, dataclass, field
from itertools import accumulate, chain, zip_longest
from typing import NamedTuple

from arena.games.auction.hints import sat_out, suggested_word
from arena.games.auction.record import GameRecord
from arena.games.auction.tiles import RACK_SIZE, letters_in_play, word_score
from arena.games.words.lexicon import Lexicon
from arena.games.words.offensive import is_offensive
from arena.model.record import Fault
from arena.model.report import Fields, keep_best

STAGES = 5
WORDS_KEPT = 8


@dataclass(slots=True)
class Sums:
    """A count and a total for each of a few kinds, so that tables can be added before dividing."""

    counts: list[int]
    totals: list[int]

    @classmethod
    def empty(cls, kinds: int) -> "Sums":
        return cls([0] * kinds, [0] * kinds)

    def add(self, kind: int, amount: int) -> None:
        self.counts[kind] += 1
        self.totals[kind] += amount


@dataclass(slots=True)
class Habits:
    """One bot at one table."""

    bids_by_letter: Sums
    paid_by_letter: Sums
    bids_by_stage: Sums = field(default_factory=lambda: Sums.empty(STAGES))
    rounds: int = 0  # in which it was asked for a word
    misses: int = 0  # rounds in which its rack held a better word than it named
    points_missed: int = 0

    def fields(self) -> Fields:
        return {
            "letters": astuple(self.bids_by_letter),
            "stages": astuple(self.bids_by_stage),
            "paid": astuple(self.paid_by_letter),
            "words": [self.rounds, self.misses, self.points_missed],
        }


@dataclass(slots=True)
class Market:
    """One table's prices, as how often each was paid."""

    by_letter: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    by_auction: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))  # from 0


class Spelling(NamedTuple):
    """A word that a bot named, or could have. `points` is what it scored, or what missing it cost."""

    points: int
    word: str
    game: int
    round: int
    seat: int
    named: str | None
    fault: Fault | None = None  # only its detail tells what a bot named, if that was no word


class AuctionSurvey:
    def __init__(self, lexicon: Lexicon) -> None:
        self._places = {letter: place for place, letter in enumerate(letters_in_play(lexicon.rules))}
        self._habits: dict[str, dict[int, Habits]] = defaultdict(lambda: defaultdict(self._no_habits))
        self._markets: dict[int, Market] = defaultdict(Market)
        self._best: dict[str, list[Spelling]] = defaultdict(list)
        self._missed: dict[str, list[Spelling]] = defaultdict(list)
        self._lexicon = lexicon
        self._written = lexicon.rules.tiles.written

    def _no_habits(self) -> Habits:
        return Habits(Sums.empty(len(self._places)), Sums.empty(len(self._places)))

    def add(self, table: int, record: GameRecord) -> None:
        habits = [self._habits[name][table] for name in record.seats]
        faults = {(fault.seat, fault.moment): fault for fault in record.faults}
        for number, played in enumerate(record.rounds, start=1):
            _add_auctions(record, number, habits, self._markets[table], self._places)
            spelt = zip(record.seats, habits, played.racks(), played.words, played.scores, strict=True)
            for seat, (name, own, rack, named, score) in enumerate(spelt):
                if sat_out(record, seat, (number, None)):
                    continue
                own.rounds += 1
                fault = faults.get((seat, (number, None)))
                fit_to_show = not any(map(is_offensive, fault.detail.split() if fault else [named or ""]))
                where = record.game, number, seat
                if named and fit_to_show:
                    keep_best(self._best[name], Spelling(score, named, *where, named), WORDS_KEPT)
                best = named if named and len(named) == RACK_SIZE else suggested_word(self._lexicon, rack)
                if best and (lost := word_score(best, record.house) - score) > 0:
                    own.misses += 1
                    own.points_missed += lost
                    if fit_to_show:
                        keep_best(self._missed[name], Spelling(lost, best, *where, named, fault), WORDS_KEPT)

    def of_bot(self, name: str, detail: Callable[[Fault], str]) -> Fields:
        def listed(spellings: list[Spelling]) -> list[Fields]:
            return [
                each._asdict()
                | {"word": self._written(each.word), "named": each.named and self._written(each.named)}
                | {"fault": each.fault and (detail(each.fault) or each.fault.kind)}
                for each in spellings
            ]

        return {
            "byTable": {table: habits.fields() for table, habits in self._habits[name].items()},
            "bestWords": listed(self._best[name]),
            "missedWords": listed(self._missed[name]),
        }

    def of_table(self, table: int) -> Fields:
        market = self._markets[table]
        return {
            "pricesByLetter": {
                self._written(letter): _spread(paid) for letter, paid in market.by_letter.items()
            },
            "pricesByAuction": [_spread(paid) for _, paid in sorted(market.by_auction.items())],
        }

    def linked_games(self, name: str | None) -> list[int]:
        spellings = zip_longest(self._missed[name], self._best[name]) if name else ()
        return [each.game for each in chain.from_iterable(spellings) if each]


def _add_auctions(
    record: GameRecord, number: int, habits: list[Habits], market: Market, places: dict[str, int]
) -> None:
    played = record.rounds[number - 1]
    for place, auction in enumerate(played.auctions):
        letter = places[auction.letter]
        stage = (2 * place + 1) * STAGES // (2 * len(played.auctions))
        market.by_letter[auction.letter][auction.price] += 1
        market.by_auction[place][auction.price] += 1
        habits[auction.winner].paid_by_letter.add(letter, auction.price)
        for seat, amount in zip(auction.bidders, auction.amounts, strict=True):
            if record.sat_out and sat_out(record, seat, (number, place + 1)):
                continue
            habits[seat].bids_by_letter.add(letter, amount)
            habits[seat].bids_by_stage.add(stage, amount)


def _spread(paid: Counter[int]) -> Fields:
    prices = sorted(paid)
    sold = paid.total()
    below = list(accumulate(paid[price] for price in prices))
    low, median, high = (
        next(price for price, count in zip(prices, below, strict=True) if count >= sold * share)
        for share in (0.25, 0.5, 0.75)
    )
    mean = sum(price * count for price, count in paid.items()) / sold
    return {"sold": sold, "mean": round(mean, 3), "low": low, "median": median, "high": high}
