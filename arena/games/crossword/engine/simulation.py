"""Tries each candidate against the same random draws, with the kibitzer playing on for both sides."""

import ctypes
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.games.crossword.board import Board
from arena.games.crossword.engine.core.playout import Simulation
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.endgame import Budget
from arena.games.crossword.engine.kibitzer import Choice, Kibitzer, choice_of
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.valuation import Candidate, Judge, Numbers, Result
from arena.games.crossword.moves import Play

FIRST_ROUND = 32
GUESSES, DOUBT = 6, 4  # leaves tried for each iteration, and random racks among those that fit
_TASK = 500  # iterations at most
_LONGEST_GAME = 200  # turns


class Walk(NamedTuple):
    """One iteration."""

    turns: list[tuple[str, Choice]]  # the rack and the move, from the rival's reply on
    value: float
    over: bool


class Simulator:
    """Keeps a compiled simulation for each of `jobs` threads. No result depends on their number."""

    def __init__(self, kibitzer: Kibitzer, jobs: int = 1) -> None:
        self._core, self._model = kibitzer.core, kibitzer.model
        self._workers = [self._core.playout.Simulation() for _ in range(jobs)]
        self._idle: SimpleQueue[Simulation] = SimpleQueue()
        for worker in self._workers:
            kibitzer.equip(worker.finder, worker.start)
            self._idle.put(worker)

    def set_up(self, position: Position, plies: int, seed: int, rival_racks: Sequence[str] = ()) -> None:
        """The iterations take turns at `rival_racks`, or else have what the position shows, filled up."""
        self._position, self._plies = position, plies
        for worker in self._workers:
            self._core.load_board(worker.start, position.board)
            for place, tile in enumerate(position.unseen):
                worker.unseen[place] = self._core.numbers[tile]
            worker.unseen_count, worker.scoreless = len(position.unseen), position.scoreless
            worker.plies, worker.seed = plies, seed % (2**32 - 5)
        self._give_rival(list(map(self._core.rack_code, rival_racks or [position.rival])))

    def infer(self, before: Board, play: Play | None, exchanged: int, iterations: int) -> None:
        """Gives the rival leaves that fit its last play or exchange, made on the board `before`."""
        worker, leaves = self._workers[0], (ctypes.c_int64 * iterations)()
        worker.after.tables = worker.start.tables
        self._core.load_board(worker.after, before)
        played, score = (self._core.rack_code(play.tiles), play.score) if play else (0, 0)
        count = self._core.inference.guess_leaves(
            worker, played, score, exchanged, GUESSES * iterations, leaves, iterations
        )
        # Where few fit, the rival may well think otherwise than the kibitzer, so random racks are mixed in.
        self._give_rival([*leaves[:count], *[0] * DOUBT])

    def _give_rival(self, racks: list[int]) -> None:
        for worker in self._workers:
            worker.known, worker.known_count = (ctypes.c_int64 * len(racks))(*racks), len(racks)

    def run(
        self,
        choices: Sequence[Choice],
        iterations: int,
        *,
        drop: bool = True,
        trust: int = 0,
        budget: Budget | None = None,
        advance: Callable[[int], object] = lambda _: None,
    ) -> list[Result]:
        """The best first, as `rank` orders them.

        With a budget, it stops when that is spent, or when only one candidate is left.
        """
        alive = candidates = [Candidate(choice) for choice in choices]
        judge, done = Judge(self._model, self._position, trust), 0
        with ThreadPoolExecutor(len(self._workers)) as pool:
            while done < iterations and not (budget and len(alive) == 1):
                goal = min(iterations, done + (_short_round(done) if budget else max(FIRST_ROUND, done)))
                if not self._play(pool, alive, range(done, goal), budget):
                    break
                advance(goal - done)
                done = goal
                if drop and FIRST_ROUND <= done < iterations:
                    judge.drop_losers(alive)
                    alive = [one for one in alive if not one.dropped]
        return judge.results(candidates) if done else []

    def walk(self, choice: Choice, iteration: int) -> Walk:
        core, playout = self._core, self._core.playout
        trials, steps = (playout.Trial * 1)(), (playout.Step * _LONGEST_GAME)()
        playout.play_out(self._workers[0], choice.found(self._core), iteration, 1, trials, steps, len(steps))
        board, move, turns = self._position.board.copy(), choice.move, []
        for step in steps[: trials[0].turns]:
            if isinstance(move, Play):
                board.place(move)
            turns.append((core.rack_of(step.rack), choice_of(core, step.found, board)))
            move = turns[-1][1].move
        return Walk(turns, trials[0].value / UNIT, trials[0].bag < 0)

    def _play(
        self, pool: ThreadPoolExecutor, alive: list[Candidate], numbers: range, budget: Budget | None
    ) -> bool:
        """Adds these iterations to every candidate or, if the budget runs out meanwhile, to none."""
        starts, playout = numbers[::_TASK], self._core.playout

        def task(candidate: Candidate, start: int) -> tuple[NDArray[Any], Numbers]:
            worker, count = self._idle.get(), min(_TASK, numbers.stop - start)
            trials, steps = (playout.Trial * count)(), (playout.Step * (count * self._plies))()
            playout.play_out(
                worker, candidate.choice.found(self._core), start, count, trials, steps, self._plies
            )
            self._idle.put(worker)
            scores = np.frombuffer(memoryview(steps), playout.Step)["found"]["score"].reshape(
                count, self._plies
            )
            return np.frombuffer(memoryview(trials), playout.Trial), scores.sum(axis=0)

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


def _short_round(done: int) -> int:
    """Short enough for a clock to be kept."""
    return min(max(8, done), FIRST_ROUND + done // 8)
