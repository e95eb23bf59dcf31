"""Runs batches in worker processes on this machine."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from arena.errors import ArenaError
from arena.paths import PACKAGE
from arena.process.clock import usable_cores
from arena.process.command import starting_a_process
from arena.run.agenda import Agenda
from arena.run.frames import FrameReader, frame
from arena.run.prepared import PreparedBots
from arena.run.schedule import Batch
from arena.store.update import Update

STOP_TIME = 1.2
TICK = 0.25

_WORKER = "import sys; sys.path.append(sys.argv.pop(1)); from arena.run.worker import main; main()"


class WorkerDied(Exception):
    pass


class Worker:
    """The arena's end of one worker process."""

    def __init__(self, prepared: PreparedBots, cores: Sequence[int] = ()) -> None:
        self.batch: Batch | None = None  # the one in play
        self.cores = cores
        argv = [sys.executable, "-P", "-c", _WORKER, str(PACKAGE.parent), *map(str, cores)]
        # Its own session keeps the terminal's Ctrl-C from it: the arena says when to stop.
        with starting_a_process():
            self._process = subprocess.Popen(
                argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._reader: FrameReader | None = FrameReader()
        self._prepared: PreparedBots | None = prepared

    def fileno(self) -> int:
        return self._output.fileno()

    def begin(self, batch: Batch) -> None:
        self.batch = batch
        with suppress(BrokenPipeError):  # `receive` will notice
            self._input.write((frame(self._prepared) if self._prepared else b"") + frame(batch))
            self._input.flush()
        self._prepared = None

    def receive(self) -> list[Update]:
        """Read once. `batch` becomes None when it is finished."""
        # If Ctrl-C falls between reading and parsing, the rest of the stream has no beginning.
        reader, self._reader = self._reader, None
        if not (reader and (data := os.read(self.fileno(), 1 << 20))):
            raise WorkerDied
        messages = reader.feed(data)
        self._reader = reader
        updates = []
        for message in messages:
            if isinstance(message, ArenaError):
                raise message
            if message is None:
                self.batch = None
            else:
                updates.append(message)
        return updates

    def ask_to_stop(self) -> None:
        with suppress(OSError):
            self._input.close()

    def finish(self, deadline: float) -> list[Update]:
        """After `ask_to_stop`: its last updates. By then it has ended its bots."""
        updates = []
        with suppress(WorkerDied, ArenaError):
            while readable([self], deadline - time.monotonic()):
                updates += self.receive()
        self._process.kill()
        self._process.wait()
        self._output.close()
        return updates


def readable(workers: Sequence[Worker], seconds: float) -> list[Worker]:
    events = select.poll()
    for worker in workers:
        events.register(worker, select.POLLIN)
    ready = dict(events.poll(max(0.0, seconds) * 1000))
    return [worker for worker in workers if worker.fileno() in ready]


def run_locally(prepared: PreparedBots, agenda: Agenda, jobs: int) -> None:
    vacancies = list(split_cores(jobs))
    workers: list[Worker] = []
    try:
        while True:
            idle = [worker for worker in workers if worker.batch is None]
            assignments = []
            while (idle or vacancies) and (batch := agenda.next_batch()):
                if not idle:
                    workers.append(Worker(prepared, vacancies.pop()))
                assignments.append((idle.pop() if idle else workers[-1], batch))
            for worker, batch in assignments:
                worker.begin(batch)
            if not any(worker.batch for worker in workers):
                return
            for worker in readable(workers, TICK):
                try:
                    agenda.record(worker.receive())
                except WorkerDied:
                    workers.remove(worker)
                    worker.ask_to_stop()
                    worker.finish(time.monotonic())
                    vacancies.append(worker.cores)
                    if worker.batch:
                        agenda.play_again(worker.batch)
            agenda.tick()
    finally:
        for worker in workers:
            worker.ask_to_stop()
        deadline = time.monotonic() + STOP_TIME
        agenda.record([update for worker in workers for update in worker.finish(deadline)])


def split_cores(jobs: int) -> Iterator[Sequence[int]]:
    """Each job gets its own cores, so that its pipes stay within them and it cannot slow another."""
    cores = usable_cores()
    for job in range(jobs):
        if not hasattr(os, "sched_setaffinity") or jobs > len(cores):
            yield ()
        else:
            yield cores[job * len(cores) // jobs : (job + 1) * len(cores) // jobs]
