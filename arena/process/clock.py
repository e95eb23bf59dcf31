"""The time that a bot is charged for one move: what it computed or slept, not what it waited for a core.

A meter starts only once a reply is slow, so quick bots cost nothing. The charge never exceeds the wall time.
Computing is summed over all threads and processes, so that more of them buy nothing.
"""

import os
from collections.abc import Collection
from time import perf_counter

from arena.process.usage import measurable, measure


def usable_cores() -> list[int]:
    return (
        sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else [*range(os.cpu_count() or 1)]
    )


class SharedMeter:
    """For systems that keep no account of waiting: the thinking bots are taken to share the cores evenly."""

    def __init__(self) -> None:
        self.charged = 0.0
        self._read_at = perf_counter()

    def read(self, thinkers: int, *, replied: bool = False) -> float:
        before, self._read_at = self._read_at, perf_counter()
        self.charged += (self._read_at - before) * min(1.0, len(usable_cores()) / thinkers)
        return self.charged


class SchedulerMeter:
    def __init__(self, root: int, speakers: Collection[str]) -> None:
        self.charged = 0.0
        self._root = root
        self._speakers = speakers
        self._first = self._last = measure(root, speakers)
        self._started = perf_counter()
        self._computed = 0.0
        self._seen_computing = 0.0  # of processes that were there at a reading
        self._busy = 0.0  # wall time spent computing or waiting for a core
        self._idle = 0.0

    def read(self, thinkers: int, *, replied: bool = False) -> float:
        # Taken first, so that a delay of the arena's within this method cannot pass for the bot's sleep.
        wall = perf_counter() - self._started
        first, last, now = self._first, self._last, measure(self._root, self._speakers)
        self._last = now

        self._seen_computing += sum(
            max(0, used - last.computed.get(pid, 0)) for pid, used in now.computed.items()
        )
        in_all = sum(now.computed.values()) + now.reaped - sum(first.computed.values()) - first.reaped
        computed = max(self._computed, self._seen_computing, in_all)
        waited = sum(max(0, total - last.waited.get(thread, 0)) for thread, total in now.waited.items())
        self._busy += computed - self._computed + waited
        self._computed = computed

        # A task that has ended takes its record of waiting with it, so it gets the benefit of the doubt.
        some_ended = now.reaped_faults != last.reaped_faults or not last.waited.keys() <= now.waited.keys()
        if self._busy > wall - self._idle or (some_ended and (now.runnable or replied)):
            self._busy = wall - self._idle
        # While a task is runnable, its present wait is not booked yet, and would pass for sleep.
        if replied or not now.runnable:
            self._idle = wall - self._busy
        # A thread that spins cannot cover for the replying thread's sleep.
        asleep = [wall - now.waited[thread] + first.waited.get(thread, 0) for thread in now.sleepers]
        self.charged = min(wall, max(self.charged, computed + self._idle, *asleep))
        return self.charged


Meter = SharedMeter | SchedulerMeter


def start_meter(root: int | None, speakers: Collection[str]) -> Meter:
    return SchedulerMeter(root, speakers) if root and measurable() else SharedMeter()
