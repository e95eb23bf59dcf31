"""What two bots' games on the same deals say about which is stronger.

Each deal is played twice. In its first game the new bot has the seat under test, and in its second the
old one. In a duel, the other of the two is the opponent.
"""

from collections import Counter
from dataclasses import dataclass, field

from arena.game import Game
from arena.model.figures import Figure, Scoring
from arena.model.record import Record
from arena.model.settings import Settings
from arena.stats.repeats import Repeats
from arena.stats.sequential import SequentialTest

MAX_REPEATS = 50  # deals in a row, after which nothing new is likely to come


@dataclass(slots=True)
class Side:
    """One bot's sums over the deals that were counted."""

    name: str
    games: int = 0
    wins: float = 0.0
    sums: Counter[str] = field(default_factory=Counter)  # of the game's counts
    faults: Counter[str] = field(default_factory=Counter)
    first_fault: str | None = None

    def add(self, record: Record, game: Game) -> None:
        if self.name not in record.seats:
            return
        seat = record.seats.index(self.name)
        outcomes = record.outcomes()
        totals = [outcome[0] for outcome in outcomes]
        self.games += 1
        self.wins += (totals[seat] == max(totals)) / totals.count(totals[seat])
        for count, value in zip(game.scoring.counts, outcomes[seat], strict=True):
            self.sums[count.name] += value
        for fault in record.faults:
            if fault.seat == seat:
                self.faults[fault.kind] += 1
                self.first_fault = self.first_fault or f"{fault.kind}: {fault.detail}"


class Comparison:
    def __init__(
        self,
        names: list[str],
        game: Game,
        settings: Settings,
        seed: int,
        margin: float,
        confidence: float,
        scoring: Scoring | None = None,
    ) -> None:
        """`names` are the new bot, the old one, and then the field."""
        self.sides = [Side(name) for name in names]
        self.new, self.old, *self.field = self.sides
        self.game = game
        self.scoring = scoring or game.scoring
        self.settings = settings
        self.seed = seed
        self.test = sequential_test(self.scoring, settings, margin, confidence)
        self.deals = 0  # played, whether or not they are samples
        self._repeats = Repeats()
        self._held: list[
            float
        ] = []  # what the repeats showed. They count once the bots prove not to be fixed
        self._repeats_running = 0

    @property
    def games(self) -> int:
        return 2 * self.deals

    @property
    def repeated_games(self) -> int:
        return 2 * len(self._held)

    @property
    def finished(self) -> bool:
        return self.test.verdict != "undecided" or self._repeats_running >= MAX_REPEATS

    @property
    def no_weaker(self) -> bool:
        """Whether the new bot is shown to lose no more than the margin, and not shown weaker."""
        low = self.test.estimate.low
        return self.test.verdict != "weaker" and low is not None and low > -self.test.margin

    def mean(self, side: Side, figure: Figure) -> float:
        return (side.sums[figure.count] / side.games - figure.zero) / figure.divisor(self.settings)

    def add_deal(self, first: Record, second: Record) -> None:
        points = self.game.scoring.points
        games, lead = self.new.games, self._lead()
        for side in self.sides:
            side.add(first, self.game)
            side.add(second, self.game)
        difference = (self._lead() - lead) / ((self.new.games - games) * points.divisor(self.settings))
        # In a duel, such a figure is the lead already, and the difference would count it twice.
        sample = difference / 2 if points.zero_sum and not self.field else difference
        self.deals += 1
        if self.game.scoring.may_repeat and self._is_repeat(first, second):
            self._held.append(sample)
            self._repeats_running += 1
            return
        self._repeats_running = 0
        self.test.add(sample)
        if self._held and not self._repeats.times():
            while self._held:
                self.test.add(self._held.pop())

    def _is_repeat(self, *games: Record) -> bool:
        start, course = map([count.name for count in self.game.scoring.counts].index, ("start", "course"))
        outcomes = ((game.seats, game.outcomes()[0]) for game in games)
        return self._repeats.add(self.deals, [(seats, own[start], own[course]) for seats, own in outcomes])

    def _lead(self) -> int:
        count = self.game.scoring.points.count
        return self.new.sums[count] - self.old.sums[count]


def sequential_test(scoring: Scoring, settings: Settings, margin: float, confidence: float) -> SequentialTest:
    surprise = scoring.largest_swing / scoring.points.divisor(settings)
    return SequentialTest(margin, surprise, confidence)
