"""The agenda of a stored run: hands out the games that the database lacks, and stores those that come in."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from arena.errors import MachineError
from arena.run.batch import count_strikes
from arena.run.schedule import Batch, batches
from arena.store.logs import LogFiles
from arena.store.packing import seated_bots, unpack
from arena.store.plan import Plan
from arena.store.reader import Results
from arena.store.update import Update
from arena.store.writer import Writer

COMMIT_EVERY = 0.25
MAX_LOSSES = 5  # of workers at one and the same game


class Ledger:
    def __init__(self, plan: Plan, writer: Writer, logs: LogFiles, advance: Callable[[int], object]) -> None:
        self._plan = plan
        self._writer = writer
        self._logs = logs
        self._advance = advance
        self._scheduled = batches(plan)
        self._again: deque[Batch] = deque()
        self._losses: Counter[int] = Counter()
        self._unstored: list[Update] = []
        self._next_commit = 0.0
        self._stored = writer.count()

    def next_batch(self) -> Batch | None:
        if self._again:
            return self._again.popleft()
        while True:
            batch = next(filter(None, map(self._remainder, self._scheduled)), None)
            if batch or not self._draw_further():
                return batch

    def record(self, updates: Iterable[Update]) -> None:
        self._unstored += updates

    def play_again(self, batch: Batch) -> None:
        self.commit()
        if remainder := self._remainder(batch):
            game = batch.table.first_game + remainder.fixtures[0].position
            self._losses[game] += 1
            if self._losses[game] == MAX_LOSSES:
                raise MachineError(
                    f"{MAX_LOSSES} workers were lost at game {game}. If memory ran out, try fewer --jobs."
                )
            self._again.append(remainder)

    def tick(self) -> None:
        if time.monotonic() >= self._next_commit:
            self.commit()

    def commit(self) -> None:
        self._next_commit = time.monotonic() + COMMIT_EVERY
        new = self._writer.add(self._unstored)
        self._stored += new
        stored, self._unstored = self._unstored, []
        for update in stored:
            for bot, text in update.logs.items():
                self._logs.append(self._plan.bots[bot].name, text)
        self._advance(new)

    def _draw_further(self) -> bool:
        """Once all the games that have their players are in. A draw is stored before any of its games."""
        before = self._plan
        arrived = self._stored + sum(len(update.games) for update in self._unstored)
        if arrived < before.scheduled or before.scheduled == before.games:
            return False
        from arena.run.draws import drawn_further  # a league has no use for the statistics

        self.commit()
        with Results(self._writer.folder) as results:
            # The stored game is only described, and cannot be played.
            tables = tuple(replace(table, game=before.game) for table in drawn_further(results))
        self._plan = replace(before, tables=tables)
        self._writer.replace_plan(self._plan)
        self._scheduled = batches(self._plan, since=before)
        return self._plan.scheduled > before.scheduled

    def _remainder(self, batch: Batch) -> Batch | None:
        """Without its stored games, and remembering who was sitting out when they ended."""
        stored = self._writer.stored(batch.table_number, (fixture.position for fixture in batch.fixtures))
        if len(stored) == len(batch.fixtures):
            return None
        strikes = dict(batch.strikes)
        for game in stored:
            sat_out = unpack(game, batch.table, self._plan.names, moves=False).sat_out
            count_strikes(strikes, seated_bots(game, batch.table), sat_out)
        done = {game.position for game in stored}
        fixtures = [fixture for fixture in batch.fixtures if fixture.position not in done]
        return replace(batch, fixtures=fixtures, strikes=tuple(strikes.items()))
