"""What the standings count and show, beside wins and faults."""

from dataclasses import dataclass
from typing import Literal, get_args

from arena.model.settings import Settings

RankBy = Literal["wins", "points", "place", "rating"]
RANKINGS: tuple[RankBy, ...] = get_args(RankBy)


@dataclass(frozen=True, slots=True)
class Count:
    """A whole number that is stored for each seat of each game, so that standings need read no moves."""

    name: str
    lowest: int = 0  # it is stored as its distance from this, most compactly up to a million above


@dataclass(frozen=True, slots=True)
class Figure:
    """A column of the standings: a count's mean over games, less `zero`, divided by the setting `per`."""

    key: str  # in JSON and CSV
    heading: str  # in a terminal
    label: str  # in the report
    help: str
    count: str
    zero: int = 0
    per: str | None = None
    digits: int = 1
    percent: bool = False
    interval: bool = False
    zero_sum: bool = False  # what one of two players gains of it, the other loses

    def divisor(self, settings: Settings) -> int:
        return settings[self.per] if self.per else 1

    def text(self, value: float) -> str:
        return f"{value:z.{self.digits}{'%' if self.percent else 'f'}}"


@dataclass(frozen=True, slots=True)
class Scoring:
    counts: tuple[Count, ...]  # the first is "total"
    figures: tuple[Figure, ...]  # in the order shown; a comparison shows them from `points` on
    points: Figure  # the one that ranks bots of equal win share, and that `compare` and `tune` go by
    unit: str  # of `points`, as in "+1.5 points a round"
    margin: float  # a difference in `points` that is too small to matter
    largest_swing: int  # the most that one rare event adds to the count behind `points`
    legend: str = ""  # a sentence under the standings
    may_repeat: bool = False  # it has the counts `start` and `course`, which stats/repeats.py reads
