"""Plays two bots on the same deals until a comparison of them is decided.

Deals count strictly in order, so the verdict and the deal on which it falls do not depend on the jobs.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from arena.config.named_bots import distinct
from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.packaging.spec import BotSpec
from arena.run.capacity import default_jobs, reserve_open_files
from arena.run.ledger import MAX_LOSSES
from arena.run.local import run_locally
from arena.run.preparation import prepare_bots
from arena.run.schedule import Batch, Fixture
from arena.stats.comparison import Comparison
from arena.store.packing import PackedGame, unpack
from arena.store.plan import Table
from arena.store.update import Update
from arena.terminal.messages import tell_user

NEW, OLD = 0, 1
# Batches grow with the run: short ones let a clear case end early, and long ones start fewer processes.
SMALLEST_BATCH, LARGEST_BATCH = 16, 400


def named_apart(bots: Sequence[BotSpec]) -> tuple[BotSpec, ...]:
    """Two versions of a bot usually have one name, and the field may hold copies."""
    names = [bot.name for bot in bots]
    if names[NEW] == names[OLD]:
        names[:2] = f"{names[NEW]} (new)", f"{names[OLD]} (old)"
    return tuple(replace(bot, name=name) for bot, name in zip(bots, distinct(names), strict=True))


def play_comparison(
    roster: Roster, comparison: Comparison, max_deals: int, jobs: int | None, tick: Callable[[], object]
) -> None:
    """The roster's bots are the comparison's sides. `tick` is called a few times a second."""
    reserve_open_files(len(roster.bots), jobs or 0)
    prepared = prepare_bots(roster)
    prepared.require_all()
    tell_user(f"Sandbox: {prepared.sandbox.summary}")
    with suppress(_Decided):
        agenda = PairedAgenda(comparison, max_deals, tick)
        run_locally(prepared, agenda, jobs or default_jobs(roster.bots, comparison.settings["players"]))


class _Decided(Exception):
    pass


class PairedAgenda:
    """A batch's `table_number` says whose turn it is in the seat under test: NEW or OLD.

    Both turns play the same position of one table, so they get the same luck and bots'
    seeds. They are in different batches, so no process sees a deal twice.
    """

    def __init__(self, comparison: Comparison, max_deals: int, tick: Callable[[], object]) -> None:
        self._comparison = comparison
        self._names = [side.name for side in comparison.sides]
        self._table = Table(comparison.game, "compare", comparison.settings, games=max_deals)
        self._tick = tick
        self._scheduled = self._batches()
        self._again: deque[Batch] = deque()
        self._losses: Counter[tuple[int, int]] = Counter()
        self._waiting: dict[tuple[int, int], PackedGame] = {}  # by turn and deal

    def next_batch(self) -> Batch | None:
        return self._again.popleft() if self._again else next(self._scheduled, None)

    def record(self, updates: Iterable[Update]) -> None:
        self._waiting |= {(game.table, game.position): game for update in updates for game in update.games}
        comparison = self._comparison
        while not comparison.finished and all(
            (turn, comparison.deals) in self._waiting for turn in (NEW, OLD)
        ):
            pair = [self._waiting.pop((turn, comparison.deals)) for turn in (NEW, OLD)]
            comparison.add_deal(*(unpack(game, self._table, self._names) for game in pair))

    def play_again(self, batch: Batch) -> None:
        turn, counted = batch.table_number, self._comparison.deals
        left = [
            f for f in batch.fixtures if f.position >= counted and (turn, f.position) not in self._waiting
        ]
        if left:
            self._losses[turn, left[0].position] += 1
            if self._losses[turn, left[0].position] == MAX_LOSSES:
                raise ArenaError(
                    f"{MAX_LOSSES} workers were lost at one game. If memory ran out, try fewer --jobs."
                )
            self._again.append(replace(batch, fixtures=left))

    def tick(self) -> None:
        if self._comparison.finished:
            raise _Decided
        self._tick()

    def _batches(self) -> Iterator[Batch]:
        start = 0
        while start < self._table.games:
            end = min(start + min(max(SMALLEST_BATCH, start // 2), LARGEST_BATCH), self._table.games)
            for turn in (NEW, OLD):
                fixtures = [Fixture(deal, self._seats(turn, deal)) for deal in range(start, end)]
                yield Batch(self._comparison.seed, turn, self._table, fixtures)
            start = end

    def _seats(self, turn: int, deal: int) -> tuple[int, ...]:
        rivals = range(2, len(self._names)) or [OLD if turn == NEW else NEW]
        return tuple(self._table.deal(self._comparison.seed, deal).seating([turn, *rivals]))
