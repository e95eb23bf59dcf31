"""How bots bid and spell, and what letters sell for: the figures that need whole games, not summaries.

Reading a game costs far more than reading its summary, so a large run is sampled: whole deals, evenly
spaced, the same share of every table.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from arena.games.auction.record import GameRecord, Round
from arena.games.auction.tiles import RACK_SIZE, best_word, word_score
from arena.store.packing import seated_bots
from arena.store.plan import Table
from arena.store.reader import Results
from arena.words.lexicon import Lexicon
from arena.words.tiles import LETTERS

STAGES = 5
WORDS_KEPT = 8
# Work is counted in bids. Finding the best word in a rack costs about as much as this many.
_WORD_WORK = 150
WORK_LIMIT = 30_000_000

_PLACE = {letter: place for place, letter in enumerate(LETTERS)}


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

    bids_by_letter: Sums = field(default_factory=lambda: Sums.empty(len(LETTERS)))
    bids_by_stage: Sums = field(default_factory=lambda: Sums.empty(STAGES))
    paid_by_letter: Sums = field(default_factory=lambda: Sums.empty(len(LETTERS)))
    rounds: int = 0
    misses: int = 0  # rounds in which its rack held a better word than it named
    points_missed: int = 0


@dataclass(slots=True)
class Market:
    """One table's prices, as how often each was paid."""

    by_letter: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    by_auction: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))  # from 0


class Spelling(NamedTuple):
    """A word that a bot named, or could have. `points` is what it scored, or what missing it cost."""

    points: int
    word: str
    named: str | None
    game: int
    round: int


class Survey:
    """Bots are known by name, and tables by their place in the plan."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.games = 0
        self.habits: dict[str, dict[int, Habits]] = defaultdict(lambda: defaultdict(Habits))
        self.markets: dict[int, Market] = defaultdict(Market)
        self.best_words: dict[str, list[Spelling]] = defaultdict(list)
        self.missed_words: dict[str, list[Spelling]] = defaultdict(list)
        self._lexicon = lexicon

    def add(self, table_number: int, record: GameRecord) -> None:
        self.games += 1
        habits = [self.habits[name][table_number] for name in record.seats]
        for round_number, played in enumerate(record.rounds, start=1):
            _add_auctions(played, habits, self.markets[table_number])
            for name, own, rack, named, score in zip(
                record.seats, habits, played.racks(), played.words, played.scores, strict=True
            ):
                own.rounds += 1
                if named:
                    _keep(self.best_words[name], Spelling(score, named, named, record.game, round_number))
                best = named if named and len(named) == RACK_SIZE else best_word(self._lexicon, rack)
                if best and (lost := word_score(best) - score) > 0:
                    own.misses += 1
                    own.points_missed += lost
                    _keep(self.missed_words[name], Spelling(lost, best, named, record.game, round_number))


def survey_games(
    results: Results,
    excluded: Collection[int] = (),
    work_limit: int | None = WORK_LIMIT,
    advance: Callable[[], object] = lambda: None,
) -> Survey:
    """`advance` is called for every stored game, read or not."""
    tables = results.plan.tables
    work = sum(_work(table) * played for table, played in zip(tables, results.played, strict=True))
    share = min(1.0, work_limit / max(work, 1)) if work_limit else 1.0
    survey = Survey(results.lexicon)
    for packed in results.packed_games():
        deal = packed.position // tables[packed.table].rotations
        sampled = ceil((deal + 1) * share) > ceil(deal * share)
        if sampled and not any(bot in excluded for bot in seated_bots(packed.summary)):
            survey.add(packed.table, results.unpack(packed))
        advance()
    return survey


def _work(table: Table) -> int:
    return table.rounds * table.players * (table.rules.auctions + _WORD_WORK)


def _add_auctions(played: Round, habits: list[Habits], market: Market) -> None:
    for place, auction in enumerate(played.auctions):
        letter = _PLACE[auction.letter]
        stage = (2 * place + 1) * STAGES // (2 * len(played.auctions))
        market.by_letter[auction.letter][auction.price] += 1
        market.by_auction[place][auction.price] += 1
        habits[auction.winner].paid_by_letter.add(letter, auction.price)
        for seat, amount in zip(auction.bidders, auction.amounts, strict=True):
            habits[seat].bids_by_letter.add(letter, amount)
            habits[seat].bids_by_stage.add(stage, amount)


def _keep(best: list[Spelling], new: Spelling) -> None:
    """Keep the few with the most points, each word once, and the earlier among equals."""
    if len(best) == WORDS_KEPT and new.points <= best[-1].points:
        return
    first_of_each: dict[str, Spelling] = {}
    for spelling in sorted([*best, new], key=lambda each: -each.points):
        first_of_each.setdefault(spelling.word, spelling)
    best[:] = list(first_of_each.values())[:WORDS_KEPT]
