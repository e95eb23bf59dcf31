"""Hands batches to a Dask cluster's workers as they come and go. Each thread of a worker is one job.

The bots have built and started on the organiser's machine, so a worker on which they do not is left out:
its trouble is never a bot's fault. Dask's client is built on asyncio, so this module is too.
"""

import asyncio
import logging
import secrets
import signal
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from typing import Any

from distributed import Client

from arena import __version__
from arena.config.roster import Roster
from arena.errors import ArenaError, MachineError, first_error, machine_failures
from arena.interrupts import STOP_SIGNALS
from arena.packaging.snapshot import Snapshot, read_snapshot
from arena.run.admission import refuse_open_cluster
from arena.run.agenda import Agenda
from arena.run.cluster import remote
from arena.run.local import TICK, WorkerDied
from arena.run.schedule import Batch
from arena.terminal.messages import tell_user
from arena.text import plural

CONNECT_TIME = 10


def run_on_cluster(
    address: str,
    roster: Roster,
    snapshots: Mapping[str, Snapshot],
    agenda: Agenda,
    tell_joined: Callable[[str], None] = tell_user,
) -> None:
    refuse_open_cluster(roster, address)
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    try:
        with machine_failures():
            asyncio.run(_Organiser(address, roster, snapshots, agenda, tell_joined).run())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
    except ExceptionGroup as errors:
        raise first_error(errors) from None
    finally:
        for number, handler in handlers.items():  # asyncio leaves Python's defaults, not what it found
            signal.signal(number, handler)


class _Organiser:
    def __init__(
        self,
        address: str,
        roster: Roster,
        snapshots: Mapping[str, Snapshot],
        agenda: Agenda,
        tell_joined: Callable[[str], None],
    ) -> None:
        self._address = address
        self._roster = roster
        self._snapshots = {bot.name: snapshots[bot.name] for bot in roster.bots}
        self._agenda = agenda
        self._tell_joined = tell_joined
        self._run = secrets.token_hex(8)
        self._client: Any = None
        self._hosts: dict[str, asyncio.Task[None]] = {}
        self._unfit: dict[str, str] = {}
        self._fit: set[str] = set()  # also those that have been lost since
        self._failed_in_play: set[str] = set()
        self._in_play = 0
        self._upcoming: Batch | None = None

    async def run(self) -> None:
        task = asyncio.current_task()
        assert task
        for number in STOP_SIGNALS:
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        self._client = await _connect(self._address)
        try:
            async with asyncio.TaskGroup() as hosts:
                await self._supervise(hosts)
                for host in self._hosts.values():
                    host.cancel()
        finally:
            with suppress(Exception):
                await asyncio.wait_for(self._client.run(remote.dismiss, self._run, on_error="ignore"), 0.5)
            with suppress(Exception):
                await asyncio.wait_for(self._client.close(), 0.5)

    async def _supervise(self, hosts: asyncio.TaskGroup) -> None:
        waiting = False
        while self._peek() or self._in_play:
            workers = await self._workers()
            for worker in [w for w, task in self._hosts.items() if w not in workers or task.done()]:
                self._hosts.pop(worker).cancel()
                if worker not in self._unfit:
                    tell_user(f"Lost worker {worker}. Its unfinished games will be played again.")
            for worker in workers.keys() - self._hosts.keys() - self._unfit.keys():
                self._hosts[worker] = hosts.create_task(self._employ(worker, workers[worker]))
            if self._unfit and not (self._hosts or self._fit):
                raise MachineError(f"no worker of {self._address} can play, for the reasons above")
            if not self._hosts and not waiting:
                tell_user(f"Waiting for a worker to join: dask worker {self._address}")
            waiting = not self._hosts
            self._agenda.tick()
            await asyncio.sleep(TICK)

    async def _workers(self) -> dict[str, int]:
        try:
            threads: dict[str, int] = await asyncio.wait_for(self._client.nthreads(), 3 * CONNECT_TIME)
        except Exception as error:
            raise MachineError(f"lost the Dask scheduler at {self._address}") from error
        return threads

    def _peek(self) -> Batch | None:
        self._upcoming = self._upcoming or self._agenda.next_batch()
        return self._upcoming

    async def _employ(self, worker: str, threads: int) -> None:
        try:
            sandbox = await self._enrol(worker)
            self._fit.add(worker)
            self._tell_joined(f"Worker {worker} joined with {plural(threads, 'job')}. Sandbox: {sandbox}")
            async with asyncio.TaskGroup() as jobs:
                for job in range(threads):
                    jobs.create_task(self._work(worker, job))
        except* _Unfit as errors:
            reason = str(first_error(errors))
            if worker in self._fit - self._failed_in_play:
                # Enrolling it afresh sends and builds again whatever its cache has lost.
                self._failed_in_play.add(worker)
                tell_user(f"Worker {worker} failed: {reason}")
            else:
                self._fit.discard(worker)
                self._unfit[worker] = reason
                tell_user(f"Worker {worker} is left out: {reason}")
        except* WorkerDied:
            pass  # if it is still there, it is enrolled afresh

    async def _enrol(self, worker: str) -> str:
        if problem := await _other_version(lambda name: self._call(worker, resolve_name, name)):
            raise _Unfit(problem)
        by_digest = {snapshot.digest: snapshot for snapshot in self._snapshots.values()}
        for digest in await self._call(worker, remote.lacking, list(by_digest)):
            await self._call(worker, remote.receive_snapshot, digest, read_snapshot(by_digest[digest]))
        bots = tuple(replace(bot, folder=None) for bot in self._roster.bots)
        roster = replace(self._roster, bots=bots, path=None, seed=None)
        digests = {name: snapshot.digest for name, snapshot in self._snapshots.items()}
        return str(await self._call(worker, remote.prepare, self._run, roster, digests))

    async def _work(self, worker: str, job: int) -> None:
        while True:
            while not (batch := self._peek()):
                await asyncio.sleep(TICK)
            self._upcoming = None
            self._in_play += 1
            finished, to_begin = False, [batch]
            try:
                while not finished:
                    begin = to_begin.pop() if to_begin else None
                    updates, finished = await self._call(worker, remote.collect, self._run, job, begin)
                    self._agenda.record(updates)
                self._failed_in_play.discard(worker)
            finally:
                self._in_play -= 1
                if not finished:
                    self._agenda.play_again(batch)

    async def _call(self, worker: str, function: Callable[..., Any], *arguments: object) -> Any:
        # Bound first, since Dask would look inside lists and strings for the names of other tasks.
        future = self._client.submit(partial(function, *arguments), workers=[worker], pure=False)
        try:
            return await future
        except (ArenaError, ImportError, AttributeError, OSError) as error:
            raise _Unfit(str(error)) from error
        except Exception as error:
            raise WorkerDied from error
        finally:
            future.release()


class _Unfit(Exception):
    """A worker cannot play this roster."""


async def _connect(address: str) -> Any:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it would log what is reported here anyway
    warnings.filterwarnings("ignore", "Sending large graph")
    try:
        client: Any = Client(address, asynchronous=True, timeout=CONNECT_TIME, set_as_default=False)  # type: ignore[no-untyped-call]
        await client
    except Exception as error:
        raise ArenaError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    if problem := await _other_version(lambda name: client.run_on_scheduler(resolve_name, name)):
        await client.close()
        raise ArenaError(f"the Dask scheduler at {address} cannot be used: {problem}")
    return client


async def _other_version(look_up: Callable[[str], Any]) -> str | None:
    try:
        if (version := await look_up("arena:__version__")) != __version__:
            return f"it has version {version} of the arena, and this is {__version__}"
        if await look_up(f"{remote.__name__}:CODE") != remote.CODE:
            return f"its copy of the arena {version} has other code than this one"
    except (_Unfit, ImportError, AttributeError):
        return f"it lacks the arena. Install seven-letter-arena[cluster] {__version__} there."
    return None
