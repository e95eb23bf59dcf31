"""What two bots' games on the same deals say about which is stronger.

Each deal is played twice. In its first game the new bot has the seat under test, and in its second the
old one. In a duel, the other of the two is the opponent.
"""

from collections import Counter
from dataclasses import dataclass, field

from arena.games.auction.record import GameRecord
from arena.games.auction.rules import STARTING_POINTS, Rules
from arena.games.auction.tiles import BONUS, RACK_SIZE
from arena.stats.sequential import SequentialTest


@dataclass(slots=True)
class Side:
    """One bot's sums over the deals that were counted."""

    name: str
    games: int = 0
    rounds: int = 0
    wins: float = 0.0
    gained: int = 0
    sevens: int = 0
    spent: int = 0
    faults: Counter[str] = field(default_factory=Counter)
    first_fault: str | None = None

    def add(self, record: GameRecord) -> None:
        if self.name not in record.seats:
            return
        seat = record.seats.index(self.name)
        total = record.totals[seat]
        self.games += 1
        self.rounds += len(record.rounds)
        self.wins += (total == max(record.totals)) / record.totals.count(total)
        self.gained += total - STARTING_POINTS
        self.sevens += sum(len(played.words[seat] or "") == RACK_SIZE for played in record.rounds)
        self.spent += STARTING_POINTS + sum(played.scores[seat] for played in record.rounds) - total
        for fault in record.faults:
            if fault.seat == seat:
                self.faults[fault.kind] += 1
                self.first_fault = self.first_fault or f"{fault.kind}: {fault.detail}"


class Comparison:
    def __init__(self, names: list[str], rules: Rules, seed: int, margin: float, confidence: float) -> None:
        """`names` are the new bot, the old one, and then the field."""
        self.sides = [Side(name) for name in names]
        self.new, self.old, *self.field = self.sides
        self.rules = rules
        self.seed = seed
        self.test = sequential_test(rules, margin, confidence)

    @property
    def games(self) -> int:
        return 2 * self.test.deals

    @property
    def no_weaker(self) -> bool:
        """Whether the new bot is shown to lose no more than the margin, and not shown weaker."""
        low = self.test.estimate.low
        return self.test.verdict != "weaker" and low is not None and low > -self.test.margin

    def add_deal(self, first: GameRecord, second: GameRecord) -> None:
        rounds, lead = self.new.rounds, self.new.gained - self.old.gained
        for side in self.sides:
            side.add(first)
            side.add(second)
        self.test.add((self.new.gained - self.old.gained - lead) / (self.new.rounds - rounds))


def sequential_test(rules: Rules, margin: float, confidence: float) -> SequentialTest:
    # The rare event to allow for is one seven, made or missed.
    return SequentialTest(margin, surprise=BONUS / rules.rounds, confidence=confidence)
