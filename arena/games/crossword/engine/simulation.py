"""Tries each candidate against the same random draws, with the kibitzer playing on for both sides."""

import ctypes
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.games.crossword.board import Board
from arena.games.crossword.engine.codes import rack_code, rack_of
from arena.games.crossword.engine.core import playout
from arena.games.crossword.engine.core.board import load_board
from arena.games.crossword.engine.core.inference import guess_leaves
from arena.games.crossword.engine.core.playout import Step, Trial, play_out
from arena.games.crossword.engine.core.racks import ORDER, UNIT
from arena.games.crossword.engine.endgame import Budget
from arena.games.crossword.engine.kibitzer import Choice, Kibitzer, choice_of
from arena.games.crossword.engine.model import shipped_model
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import Play

Numbers = NDArray[np.float64]

LATE = 14  # with no more tiles in the bag, candidates are ranked by their chance to win
Z_95 = 1.96
Z_TO_DROP = 3.0  # standard errors behind the leader. It is high because the test is made many times.
FIRST_ROUND = 32
# A point of spread counts as so much of a win, which decides when the winner is no longer in doubt.
SPREAD_WEIGHT = 0.0002
GUESSES, DOUBT = 6, 4  # leaves tried for each iteration, and random racks among those that fit
_TASK = 500  # iterations at most
_LONGEST_GAME = 200  # turns
_TRIAL, _STEP = np.dtype(Trial), np.dtype(Step)


@dataclass
class Candidate:
    choice: Choice
    trials: NDArray[Any] = field(default_factory=lambda: np.empty(0, _TRIAL))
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


class Walk(NamedTuple):
    """One iteration."""

    turns: list[tuple[str, Choice]]  # the rack and the move, from the rival's reply on
    value: float
    over: bool


class Simulator:
    """Keeps a compiled simulation for each of `jobs` threads. No result depends on their number."""

    def __init__(self, kibitzer: Kibitzer, jobs: int = 1) -> None:
        self._workers = [playout.Simulation() for _ in range(jobs)]
        self._idle: SimpleQueue[playout.Simulation] = SimpleQueue()
        for worker in self._workers:
            kibitzer.equip(worker.finder, worker.start)
            self._idle.put(worker)
        model = shipped_model()
        self._tempo, self._swing = np.array(model.tempo), np.array(model.swing)

    def set_up(self, position: Position, plies: int, seed: int, rival_racks: Sequence[str] = ()) -> None:
        """Iteration i gives the rival the tiles of rival_racks[i], and random ones if they are too few."""
        self._position, self._plies = position, plies
        for worker in self._workers:
            load_board(worker.start, str(position.board).encode())
            for place, tile in enumerate(position.unseen):
                worker.unseen[place] = ORDER.index(tile)
            worker.unseen_count, worker.scoreless = len(position.unseen), position.scoreless
            worker.plies, worker.seed = plies, seed % (2**32 - 5)
        self._give_rival(list(map(rack_code, rival_racks)))

    def infer(self, before: Board, play: Play | None, exchanged: int, iterations: int) -> None:
        """Gives the rival leaves that fit its last play or exchange, made on the board `before`."""
        worker, leaves = self._workers[0], (ctypes.c_int64 * iterations)()
        worker.after.tables = worker.start.tables
        load_board(worker.after, str(before).encode())
        played, score = (rack_code(play.tiles), play.score) if play else (0, 0)
        count = guess_leaves(worker, played, score, exchanged, GUESSES * iterations, leaves, iterations)
        # Where few fit, the rival may well think otherwise than the kibitzer, so random racks are mixed in.
        self._give_rival([*leaves[:count], *[0] * DOUBT])

    def _give_rival(self, racks: list[int]) -> None:
        racks = racks or [0]
        for worker in self._workers:
            worker.known, worker.known_count = (ctypes.c_int64 * len(racks))(*racks), len(racks)

    def run(
        self,
        choices: Sequence[Choice],
        iterations: int,
        *,
        drop: bool = True,
        by_wins: bool = False,
        trust: int = 0,
        budget: Budget | None = None,
        advance: Callable[[int], object] = lambda _: None,
    ) -> list[Result]:
        """The best first. In that order, a candidate's equity counts as much as `trust` iterations do.

        With a budget, it stops when that is spent, or when only one candidate is left.
        """
        alive = candidates = [Candidate(choice) for choice in choices]
        by_wins = by_wins or self._position.bag <= LATE
        done = 0
        with ThreadPoolExecutor(len(self._workers)) as pool:
            while done < iterations and not (budget and len(alive) == 1):
                goal = min(iterations, done + (_short_round(done) if budget else max(FIRST_ROUND, done)))
                if not self._play(pool, alive, range(done, goal), budget):
                    break
                advance(goal - done)
                done = goal
                if drop and FIRST_ROUND <= done < iterations:
                    _drop_losers(alive, np.array([self._merits(one, by_wins, trust) for one in alive]))
                    alive = [one for one in alive if not one.dropped]
        if not done:
            return []
        # Under a budget the point is to choose, and one that was dropped early may have met kinder draws.
        candidates.sort(
            key=lambda one: (bool(budget) and one.dropped, -self._merits(one, by_wins, trust).mean())
        )
        return list(map(self._result, candidates))

    def walk(self, choice: Choice, iteration: int) -> Walk:
        trials, steps = (Trial * 1)(), (Step * _LONGEST_GAME)()
        play_out(self._workers[0], choice.found(), iteration, 1, trials, steps, len(steps))
        board, move, turns = self._position.board.copy(), choice.move, []
        for step in steps[: trials[0].turns]:
            if isinstance(move, Play):
                board.place(move)
            turns.append((rack_of(step.rack), choice_of(step.found, board)))
            move = turns[-1][1].move
        return Walk(turns, trials[0].value / UNIT, trials[0].bag < 0)

    def _play(
        self, pool: ThreadPoolExecutor, alive: list[Candidate], numbers: range, budget: Budget | None
    ) -> bool:
        """Adds these iterations to every candidate or, if the budget runs out meanwhile, to none."""
        starts = numbers[::_TASK]

        def task(candidate: Candidate, start: int) -> tuple[NDArray[Any], Numbers]:
            worker, count = self._idle.get(), min(_TASK, numbers.stop - start)
            trials, steps = (Trial * count)(), (Step * (count * self._plies))()
            play_out(worker, candidate.choice.found(), start, count, trials, steps, self._plies)
            self._idle.put(worker)
            scores = np.frombuffer(memoryview(steps), _STEP)["found"]["score"].reshape(count, self._plies)
            return np.frombuffer(memoryview(trials), _TRIAL), scores.sum(axis=0)

        run = pool.map if len(self._workers) > 1 else map
        finished = []
        for part in run(task, [one for one in alive for _ in starts], [*starts] * len(alive)):
            if budget and budget.spent:
                return False
            finished.append(part)
            if budget:
                budget.work -= int(part[0]["turns"].sum())
        for place, candidate in enumerate(alive):
            trials, scores = zip(*finished[place * len(starts) : (place + 1) * len(starts)], strict=True)
            candidate.trials = np.concatenate([candidate.trials, *trials])
            candidate.ply_totals = sum(scores, candidate.ply_totals)
        return True

    def _wins(self, trials: NDArray[Any], values: Numbers) -> Numbers:
        """The chance to win after each iteration, by how self-play went on from such a lead and bag."""
        lead, bag = self._position.spread + values, np.clip(trials["bag"], 0, len(self._tempo) - 1)
        tempo = np.where(trials["turns"] % 2, self._tempo[bag], -self._tempo[bag])
        likely = (1 + np.tanh(0.85 * (lead + tempo) / self._swing[bag])) / 2  # close to the normal curve
        return np.asarray(np.where(trials["bag"] < 0, (1 + np.sign(lead)) / 2, likely))

    def _merits(self, candidate: Candidate, by_wins: bool, trust: int) -> Numbers:
        values = candidate.values
        if trust and self._position.bag > LATE:
            values = (values * len(values) + candidate.choice.equity * trust) / (len(values) + trust)
        return self._wins(candidate.trials, values) + SPREAD_WEIGHT * values if by_wins else values

    def _result(self, candidate: Candidate) -> Result:
        values = candidate.values
        count, mean = len(values), float(values.mean())
        margin = _critical_value(count) * float(values.std(ddof=1)) / count**0.5 if count > 1 else 0
        win = float(self._wins(candidate.trials, values).mean())
        ply_scores = (candidate.ply_totals / count).tolist()
        return Result(
            candidate.choice, mean, mean - margin, mean + margin, win, count, ply_scores, candidate.dropped
        )


def _short_round(done: int) -> int:
    """Short enough for a clock to be kept."""
    return min(max(8, done), FIRST_ROUND + done // 8)


def _critical_value(count: int) -> float:
    """Student's t for a 95% interval, within 1%. SciPy would double a bot's start-up."""
    return {2: 12.71, 3: 4.30}.get(count, Z_95 + 2.4 / (count - 1) + 3.6 / (count - 1) ** 2)


def _drop_losers(alive: list[Candidate], merits: Numbers) -> None:
    behind = merits[merits.mean(axis=1).argmax()] - merits
    clear = behind.mean(axis=1) > Z_TO_DROP * behind.std(axis=1, ddof=1) / merits.shape[1] ** 0.5
    for candidate, is_clear in zip(alive, clear, strict=True):
        candidate.dropped = bool(is_clear)
