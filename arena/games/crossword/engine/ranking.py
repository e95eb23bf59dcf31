"""The one order of moves: by the chance to win, with spread to part those whose chances are alike."""

from collections.abc import Callable, Iterable
from math import tanh
from typing import NamedTuple, TypeVar

from arena.games.crossword.engine.model import Model

SPREAD_WEIGHT = 0.0002  # a point of spread counts as so much of a win
LEAST_LOSS = 0.001  # of a win, with spread counted in. Between estimates, less is no mistake.
STEEPNESS = 0.85  # brings tanh close to the normal curve

Ranked = TypeVar("Ranked")


class Standing(NamedTuple):
    win: float  # a tie counts as half
    value: float  # in points
    proved: bool = False

    @property
    def grade(self) -> int:
        """No spread makes up for a lower one: lost, in doubt, won in all that was tried, won for sure."""
        return (self.win > 0) + (self.win == 1) * (1 + self.proved)


def rank(moves: Iterable[Ranked], standing_of: Callable[[Ranked], Standing]) -> list[Ranked]:
    """The best first. Equals keep their order."""

    def merit(move: Ranked) -> tuple[int, float]:
        standing = standing_of(move)
        return standing.grade, standing.win + SPREAD_WEIGHT * standing.value

    return sorted(moves, key=merit, reverse=True)


def outcome(final_spread: float) -> float:
    return 0.5 if final_spread == 0 else float(final_spread > 0)


def chance_to_win(model: Model, lead: float, bag: int) -> float:
    """With the rival to move, by how self-play went on from such a lead and bag."""
    return (1 + tanh(STEEPNESS * (lead - model.tempo[bag]) / model.swing[bag])) / 2


def points_lost(model: Model, own: Standing, best: Standing, bag: int) -> float:
    """If the better move has no more points, its better chance is priced as in a level game."""
    if best.value > own.value:
        return best.value - own.value
    return max(0, best.win - own.win) * 2 * model.swing[bag] / STEEPNESS
