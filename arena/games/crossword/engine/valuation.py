"""What a simulation's iterations say: valuations, their intervals, the chance to win, and who is out."""

from dataclasses import dataclass, field
from math import hypot
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.games.crossword.engine.core.playout import Trial
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.kibitzer import Choice
from arena.games.crossword.engine.model import shipped_model
from arena.games.crossword.engine.position import Position

Numbers = NDArray[np.float64]

LATE = 14  # with no more tiles in the bag, candidates are ranked by their chance to win
Z_95 = 1.96
Z_TO_DROP = 3.0  # standard errors behind the leader. It is high because the test is made many times.
# A point of spread counts as so much of a win, which decides when the winner is no longer in doubt.
SPREAD_WEIGHT = 0.0002


@dataclass
class Candidate:
    choice: Choice
    trials: NDArray[Any] = field(default_factory=lambda: np.empty(0, Trial))
    ply_totals: Numbers = field(default_factory=lambda: np.zeros(1))  # of the scores after the candidate
    dropped: bool = False

    @property
    def values(self) -> Numbers:
        return np.asarray(self.trials["value"] / UNIT)


class Result(NamedTuple):
    choice: Choice
    valuation: float
    low: float  # of a 95% interval
    high: float
    win: float
    iterations: int
    ply_scores: list[float]  # the mean of each, from the rival's reply on
    dropped: bool


class Judge:
    def __init__(self, position: Position, by_wins: bool, trust: int) -> None:
        """Until late in the game, the ranking counts a candidate's equity as `trust` iterations."""
        is_late, model = position.bag <= LATE, shipped_model()
        self._spread, self._by_wins, self._trust = (
            position.spread,
            by_wins or is_late,
            0 if is_late else trust,
        )
        self._tempo, self._swing = np.array(model.tempo), np.array(model.swing)

    def drop_losers(self, alive: list[Candidate]) -> None:
        merits = np.array(list(map(self._merits, alive)))
        behind = merits[merits.mean(axis=1).argmax()] - merits
        clear = behind.mean(axis=1) > Z_TO_DROP * behind.std(axis=1, ddof=1) / merits.shape[1] ** 0.5
        for candidate, is_clear in zip(alive, clear, strict=True):
            candidate.dropped = bool(is_clear)

    def results(self, candidates: list[Candidate]) -> list[Result]:
        """The best first."""
        alive = [one for one in candidates if not one.dropped]
        leader = max(alive, key=lambda one: self._merits(one).mean())
        merits = self._merits(leader)
        # With trust, merits from different numbers of iterations are not alike.
        ranked = sorted(
            candidates,
            key=lambda one: (self._trust and one.dropped, -_estimate(self._merits(one), merits)[0]),
        )
        return [self._result(one, leader) for one in ranked]

    def _wins(self, candidate: Candidate, values: Numbers) -> Numbers:
        """The chance to win after each iteration, by how self-play went on from such a lead and bag."""
        trials = candidate.trials
        lead, bag = self._spread + values, np.clip(trials["bag"], 0, len(self._tempo) - 1)
        tempo = np.where(trials["turns"] % 2, self._tempo[bag], -self._tempo[bag])
        likely = (1 + np.tanh(0.85 * (lead + tempo) / self._swing[bag])) / 2  # close to the normal curve
        return np.asarray(np.where(trials["bag"] < 0, (1 + np.sign(lead)) / 2, likely))

    def _merits(self, candidate: Candidate) -> Numbers:
        values = candidate.values
        if self._trust:
            values = (values * len(values) + candidate.choice.equity * self._trust) / (
                len(values) + self._trust
            )
        return self._wins(candidate, values) + SPREAD_WEIGHT * values if self._by_wins else values

    def _result(self, candidate: Candidate, leader: Candidate) -> Result:
        count, (mean, margin) = len(candidate.trials), _estimate(candidate.values, leader.values)
        win, _ = _estimate(self._wins(candidate, candidate.values), self._wins(leader, leader.values))
        figures = mean, mean - margin, mean + margin, min(max(win, 0), 1)
        return Result(
            candidate.choice, *figures, count, (candidate.ply_totals / count).tolist(), candidate.dropped
        )


def _estimate(own: Numbers, leaders: Numbers) -> tuple[float, float]:
    """The mean, and the margin of its 95% interval.

    The few draws of a dropped candidate may have been kind, so it is placed by its distance from the leader
    on them.
    """
    if len(own) == len(leaders):
        return float(own.mean()), _margin(own)
    ahead = own - leaders[: len(own)]
    return float(leaders.mean() + ahead.mean()), hypot(_margin(leaders), _margin(ahead))


def _margin(numbers: Numbers) -> float:
    if (free := len(numbers) - 1) == 0:
        return 0
    # Student's t, within 1%. SciPy would double a bot's start-up.
    critical = {1: 12.71, 2: 4.30}.get(free, Z_95 + 2.4 / free + 3.6 / free**2)
    return float(critical * numbers.std(ddof=1) / len(numbers) ** 0.5)
