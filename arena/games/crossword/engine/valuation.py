"""What a simulation's iterations say: valuations, their intervals, the chance to win, and who is out."""

from dataclasses import dataclass, field
from math import hypot
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.games.crossword.engine.core.playout import Trial
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.endings import best_chance, ending
from arena.games.crossword.engine.kibitzer import Choice
from arena.games.crossword.engine.model import Model
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.ranking import LEAST_LOSS, SPREAD_WEIGHT, STEEPNESS, Standing, rank

Numbers = NDArray[np.float64]

LATE = 14  # with no more tiles in the bag, equity is a poor guide
Z_95 = 1.96
Z_TO_DROP = 3.0  # standard errors behind the leader. It is high because the test is made many times.
PRECISION = 0.0025  # the standard error of a loss in the chance to win, at which a review has seen enough
_NEARLY_SURE = 1 - 1e-9


@dataclass
class Candidate:
    choice: Choice
    trials: NDArray[Any] = field(default_factory=lambda: np.empty(0, Trial))
    ply_totals: Numbers = field(default_factory=lambda: np.zeros(1))  # of the scores after the candidate
    dropped: bool = False
    figures: tuple[Numbers, Numbers] = field(default_factory=lambda: (np.empty(0), np.empty(0)))  # the last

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
    standing: Standing


class Judge:
    def __init__(self, model: Model, position: Position, trust: int = 0) -> None:
        """Until late in the game, the ranking counts a candidate's equity as `trust` iterations."""
        self._position, self._trust = position, 0 if position.bag <= LATE else trust
        self._tempo, self._swing = np.array(model.tempo), np.array(model.swing)

    def drop_losers(self, alive: list[Candidate]) -> None:
        figures = list(map(self._figures, alive))
        merits = np.array([wins + SPREAD_WEIGHT * values for wins, values in figures])
        leader = merits.mean(axis=1).argmax()
        behind = merits[leader] - merits
        clear = behind.mean(axis=1) > Z_TO_DROP * behind.std(axis=1, ddof=1) / merits.shape[1] ** 0.5
        for candidate, is_clear, (wins, _) in zip(alive, clear, figures, strict=True):
            # Spread alone must not put out one that has always won, nor one with a chance for one with none.
            is_safe = wins.min() == 1 or wins.max() > figures[leader][0].max() == 0
            candidate.dropped = bool(is_clear and not is_safe)

    def drop_weak_challengers(self, alive: list[Candidate]) -> None:
        """The first is the played move. It stays, and so do those that may be the best and better than it."""
        self.drop_losers(alive)
        alive[0].dropped = False
        for candidate in alive[1:]:
            ahead, error = self._lead(candidate, alive[0])
            candidate.dropped |= ahead + Z_TO_DROP * error < 0 and self._figures(candidate)[0].min() < 1

    def is_settled(self, candidates: list[Candidate]) -> bool:
        played, *others = candidates
        return all(one.dropped or self._lead(one, played)[1] < PRECISION for one in others)

    def upheld(self, candidates: list[Candidate]) -> list[Result]:
        """The first, and those that are better than it beyond the noise."""
        played, *others = candidates
        own = self._result(played, played)

        def is_better(candidate: Candidate) -> bool:
            standing = self._standing(candidate, played)
            # A higher grade needs no spread.
            weight = SPREAD_WEIGHT * (standing.grade <= own.standing.grade)
            ahead, error = self._lead(candidate, played, weight)
            return standing.proved or ahead > max(LEAST_LOSS, Z_TO_DROP * error)

        return [own, *(self._result(one, played) for one in others if not one.dropped and is_better(one))]

    def _lead(self, one: Candidate, other: Candidate, weight: float = SPREAD_WEIGHT) -> tuple[float, float]:
        """How far one is ahead on the same draws, and the standard error of that."""
        first, second = (wins + weight * values for wins, values in map(self._figures, (one, other)))
        ahead = first - second
        return float(ahead.mean()), _margin(ahead) / Z_95 if len(ahead) > 1 else 1

    def results(self, candidates: list[Candidate]) -> list[Result]:
        """The best first."""
        leader = rank((one for one in candidates if not one.dropped), lambda one: self._standing(one, one))[0]
        results = rank((self._result(one, leader) for one in candidates), lambda result: result.standing)
        # With trust, figures from different numbers of iterations are not alike.
        return sorted(results, key=lambda result: result.dropped) if self._trust else results

    def _wins(self, candidate: Candidate, values: Numbers) -> Numbers:
        """The chance to win after each iteration: `chance_to_win`, for many at once and for either mover."""
        trials = candidate.trials
        lead, bag = self._position.spread + values, np.clip(trials["bag"], 0, len(self._tempo) - 1)
        tempo = np.where(trials["turns"] % 2, self._tempo[bag], -self._tempo[bag])
        likely = (1 + np.tanh(STEEPNESS * (lead + tempo) / self._swing[bag])) / 2
        wins = np.where(trials["bag"] < 0, (1 + np.sign(lead)) / 2, likely)
        # The simulated rival never passes to end the game, as a real one would.
        most = best_chance(self._position, candidate.choice.move)
        return np.full(len(wins), most) if wins.mean() > most else np.asarray(wins)

    def _figures(self, candidate: Candidate) -> tuple[Numbers, Numbers]:
        """The chances and the values by which it is ranked."""
        if len(candidate.figures[0]) < len(candidate.trials):
            values, choice = candidate.values, candidate.choice
            if self._trust and not self._position.ends_game(choice.move):
                values = (values * len(values) + choice.equity * self._trust) / (len(values) + self._trust)
            candidate.figures = self._wins(candidate, values), values
        return candidate.figures

    def _standing(self, candidate: Candidate, leader: Candidate) -> Standing:
        win, value = map(_mean, self._figures(candidate), self._figures(leader))
        position, move = self._position, candidate.choice.move
        is_sure = position.ends_game(move) and ending(position, move).win == 1
        return Standing(min(max(win, 0), _NEARLY_SURE if candidate.dropped else 1), value, is_sure)

    def _result(self, candidate: Candidate, leader: Candidate) -> Result:
        count, (mean, margin) = len(candidate.trials), _estimate(candidate.values, leader.values)
        standing, scores = self._standing(candidate, leader), (candidate.ply_totals / count).tolist()
        figures = mean, mean - margin, mean + margin, standing.win
        return Result(candidate.choice, *figures, count, scores, candidate.dropped, standing)


def _mean(own: Numbers, leaders: Numbers) -> float:
    """The few draws of a dropped candidate may have been kind, so it is placed by the leader's on them."""
    if len(own) == len(leaders):
        return float(own.sum() / len(own))
    return float(leaders.mean() + (own - leaders[: len(own)]).mean())


def _estimate(own: Numbers, leaders: Numbers) -> tuple[float, float]:
    """The mean, and the margin of its 95% interval."""
    if len(own) == len(leaders):
        return _mean(own, leaders), _margin(own)
    return _mean(own, leaders), hypot(_margin(leaders), _margin(own - leaders[: len(own)]))


def _margin(numbers: Numbers) -> float:
    if (free := len(numbers) - 1) == 0:
        return 0
    # Student's t, within 1%. SciPy would double a bot's start-up.
    critical = {1: 12.71, 2: 4.30}.get(free, Z_95 + 2.4 / free + 3.6 / free**2)
    return float(critical * numbers.std(ddof=1) / len(numbers) ** 0.5)
