"""Tries each candidate against the same random draws, with the kibitzer playing on for both sides."""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from queue import SimpleQueue
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.games.crossword.engine.core.finder import Found
from arena.games.crossword.engine.core.playout import Simulation, Trial
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.endgame import Budget, Endgame
from arena.games.crossword.engine.kibitzer import Choice, Kibitzer, choice_of
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.valuation import Candidate, Judge, Numbers, Result
from arena.games.crossword.moves import PASS, Move, Play
from arena.games.crossword.tiles import RACK_SIZE

FIRST_ROUND = 32
FEWEST = 256  # iterations of a move under review, since its own chance is shown
_TASK = 4000  # iterations of all candidates together, at most
_TIMED_TASK = 500  # plies, between two looks at a budget
_TRIAL = np.dtype(Trial)
_LONG_ROUND = 1024  # iterations, after which rounds stop doubling
_LONGEST_GAME = 200  # turns


class Walk(NamedTuple):
    """One iteration."""

    turns: list[tuple[str, Choice]]  # the rack and the move, from the rival's reply on
    value: float
    over: bool


class Sequel(NamedTuple):
    """The turns after a move, one of each for every iteration. The pass stands for none."""

    replies: list[Move]
    own_score: float  # the mean of the mover's next turn
    own_bingos: float  # their share


class Simulator:
    """Keeps a compiled simulation for each of `jobs` threads. No result depends on their number."""

    def __init__(self, kibitzer: Kibitzer, jobs: int = 1) -> None:
        self._core, self._model = kibitzer.core, kibitzer.model
        self._workers = [self._core.playout.Simulation() for _ in range(jobs)]
        self._step = np.dtype(self._core.playout.Step)
        self._idle: SimpleQueue[Simulation] = SimpleQueue()
        for worker in self._workers:
            kibitzer.equip(worker.finder, worker.start)
            self._idle.put(worker)

    def set_up(self, position: Position, plies: int, seed: int, rival_racks: Sequence[str] = ()) -> None:
        """The iterations take turns at `rival_racks`, or else have what the position shows, filled up."""
        self._position, self._plies = position, plies
        racks = list(map(cache(self._core.rack_code), rival_racks or [position.rival]))
        known = (ctypes.c_int64 * _room(len(racks)))(*racks)
        for worker in self._workers:
            self._core.load_board(worker.start, position.board)
            for place, tile in enumerate(position.unseen):
                worker.unseen[place] = self._core.numbers[tile]
            worker.unseen_count, worker.scoreless = len(position.unseen), position.scoreless
            worker.plies, worker.seed = plies, seed % (2**32 - 5)
            worker.known, worker.known_count = known, len(racks)
            worker.lead, worker.endgame_work = position.spread, 0

    def search_endgames(self, endgame: Endgame, work: int) -> None:
        """Until the next `set_up`, each that is close gets so much work. It needs there to be one job."""
        [worker] = self._workers
        worker.search, worker.endgame_work = ctypes.pointer(endgame.search), work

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
        candidates, judge = list(map(Candidate, choices)), Judge(self._model, self._position, trust)
        for count in self._rounds(candidates, iterations, judge.drop_losers if drop else None, budget):
            advance(count)
            if budget and sum(not one.dropped for one in candidates) == 1:
                break
        return judge.results(candidates) if len(candidates[0].trials) else []

    def rounds(self, choices: Sequence[Choice], iterations: int, drop: bool = True) -> Iterator[list[Result]]:
        """As `run`, with the results so far after each round, for whoever wants to watch or to stop."""
        candidates, judge = list(map(Candidate, choices)), Judge(self._model, self._position)
        for _ in self._rounds(candidates, iterations, judge.drop_losers if drop else None):
            yield judge.results(candidates)

    def challenge(self, played: Choice, others: Sequence[Choice], iterations: int) -> list[Result]:
        """The played move, and then those that are better beyond the noise. It stops once that is settled."""
        candidates, judge = list(map(Candidate, [played, *others])), Judge(self._model, self._position)
        for _ in self._rounds(candidates, iterations, judge.drop_weak_challengers):
            if len(candidates[0].trials) >= FEWEST and judge.is_settled(candidates):
                break
        return judge.upheld(candidates)

    def sequel(self, choice: Choice, iterations: int) -> Sequel:
        core, (_, steps) = self._core, self.play_out([choice.found(self._core)], range(iterations), 2)
        board = self._position.after(choice.move, "").board
        replies = [
            core.move_of(step.found.move, step.found.score, board) if step.rack else PASS
            for step in steps[: 2 * iterations : 2]
        ]
        own = steps[1 : 2 * iterations : 2]
        bingos = sum(
            step.found.score > 0 and not step.found.kept and len(core.rack_of(step.rack)) == RACK_SIZE
            for step in own
        )
        return Sequel(replies, sum(step.found.score for step in own) / iterations, bingos / iterations)

    def walk(self, choice: Choice, iteration: int) -> Walk:
        core = self._core
        [[trial]], steps = self.play_out([choice.found(core)], range(iteration, iteration + 1), _LONGEST_GAME)
        board, move, turns = self._position.board.copy(), choice.move, []
        for step in steps[: trial["turns"]]:
            if isinstance(move, Play):
                board.place(move)
            turns.append((core.rack_of(step.rack), choice_of(core, step.found, board)))
            move = turns[-1][1].move
        return Walk(turns, int(trial["value"]) / UNIT, bool(trial["bag"] < 0))

    def play_out(self, moves: Sequence[Found], numbers: range, kept: int = 0) -> tuple[NDArray[Any], Any]:
        """The trials by [move, iteration], and in the same order the first `kept` steps of each."""
        core, worker, count = self._core, self._idle.get(), len(moves) * len(numbers)
        # An array type of ctypes takes long to make, so the sizes are rounded up.
        trials, steps = (core.playout.Trial * _room(count))(), (core.playout.Step * _room(count * kept))()
        candidates = (core.finder.Found * _room(len(moves)))(*moves)
        core.playout.play_out(
            worker, candidates, len(moves), numbers.start, len(numbers), trials, steps, kept
        )
        self._idle.put(worker)
        return np.frombuffer(trials, _TRIAL, count).reshape(len(moves), -1), steps

    def _rounds(
        self,
        alive: list[Candidate],
        iterations: int,
        drop: Callable[[list[Candidate]], None] | None,
        budget: Budget | None = None,
    ) -> Iterator[int]:
        """Yields how many iterations each round has added."""
        done = 0
        with ThreadPoolExecutor(len(self._workers)) as pool:
            while done < iterations:
                count = min(iterations - done, _short_round(done) if budget else _long_round(done))
                if not self._play(pool, alive, range(done, done + count), budget):
                    return
                done += count
                if drop and FIRST_ROUND <= done < iterations:
                    drop(alive)
                    alive = [one for one in alive if not one.dropped]
                yield count

    def _play(
        self, pool: ThreadPoolExecutor, alive: list[Candidate], numbers: range, budget: Budget | None
    ) -> bool:
        """Adds these iterations to every candidate or, if the budget runs out meanwhile, to none."""
        moves = [one.choice.found(self._core) for one in alive]
        most = _TIMED_TASK // self._plies if budget else _TASK
        size = max(1, min(most // len(moves), len(numbers) // len(self._workers)))

        def task(start: int) -> tuple[NDArray[Any], Numbers]:
            trials, steps = self.play_out(moves, range(start, min(start + size, numbers.stop)), self._plies)
            scores = np.frombuffer(steps, self._step, trials.size * self._plies)["found"]["score"]
            return trials, scores.reshape(*trials.shape, -1).sum(axis=1)

        finished = []
        for part in (pool.map if len(self._workers) > 1 else map)(task, numbers[::size]):
            if budget and budget.spent:
                return False
            finished.append(part)
            if budget:
                budget.work -= int(part[0]["turns"].sum())
        for place, candidate in enumerate(alive):
            candidate.trials = np.concatenate([candidate.trials, *(trials[place] for trials, _ in finished)])
            candidate.ply_totals = sum((scores[place] for _, scores in finished), candidate.ply_totals)
        return True


def _room(count: int) -> int:
    return 1 << count.bit_length()


def _long_round(done: int) -> int:
    return max(FIRST_ROUND, min(done, max(_LONG_ROUND, done // 4)))


def _short_round(done: int) -> int:
    """Short enough for a clock to be kept."""
    return min(max(8, done), FIRST_ROUND + done // 8)
