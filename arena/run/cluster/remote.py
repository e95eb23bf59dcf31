"""What runs as Dask tasks on a worker.

A job there is the same worker process as a local run's. The organiser collects its updates with one short
task after another, so results stream in, and a job whose organiser has gone quiet is stopped.
"""

import hashlib
import threading
import time

from arena.config.roster import Roster
from arena.packaging import made_once
from arena.packaging.snapshot import Snapshot, SnapshotFile, store_snapshot
from arena.paths import PACKAGE
from arena.run.admission import admitted
from arena.run.capacity import reserve_open_files
from arena.run.local import STOP_TIME, Worker, WorkerDied, readable
from arena.run.preparation import prepare_bots
from arena.run.prepared import PreparedBots
from arena.run.schedule import Batch
from arena.store.update import Update

COLLECT_FOR = 1.0
LEASE = 20.0

_DATA = PACKAGE / "shipped"
# Equal version numbers are not enough when the arena runs from a checkout.
CODE = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")) if not path.is_relative_to(_DATA))
).hexdigest()

_prepared: dict[str, PreparedBots] = {}  # by run
_resting: dict[tuple[str, int], tuple[Worker, threading.Timer]] = {}  # by run and job, between two tasks


def lacking(snapshots: list[str]) -> list[str]:
    """Which of these digests this machine's cache does not have."""
    return [digest for digest in snapshots if not made_once.find("snapshots", digest)]


def receive_snapshot(digest: str, files: list[SnapshotFile]) -> None:
    store_snapshot(digest, files)


def prepare(run: str, roster: Roster, digests: dict[str, str]) -> str:
    """Build the bots here, and return the sandbox's summary. `roster` comes without its paths."""
    for key in [key for key in _resting if key[0] == run]:
        _expire(*key)  # jobs of an earlier enrolment, which may be in the middle of a batch
    reserve_open_files(len(roster.bots), jobs=0)
    snapshots = {name: Snapshot(d, {}, made_once.folder_for("snapshots", d)) for name, d in digests.items()}
    prepared = prepare_bots(admitted(roster, snapshots), snapshots=snapshots, tell=lambda message: None)
    prepared.require_all()
    _prepared[run] = prepared
    return prepared.sandbox.summary


def collect(run: str, job: int, batch: Batch | None) -> tuple[list[Update], bool]:
    """Begin the batch, or go on with the last one. Returns its new updates, and whether it is finished."""
    worker = _wake(run, job)
    if batch and worker and worker.batch:
        _stop(worker)  # the organiser has given up that batch
        worker = None
    if batch and run in _prepared:
        worker = worker or Worker(_prepared[run])
        worker.begin(batch)
    if worker is None:
        raise WorkerDied
    updates = []
    deadline = time.monotonic() + COLLECT_FOR
    try:
        while worker.batch and run in _prepared and time.monotonic() < deadline:
            if readable([worker], 0.1):
                updates += worker.receive()
    except BaseException:
        _stop(worker)
        raise
    lease = threading.Timer(LEASE if run in _prepared else 0, _expire, (run, job))
    lease.daemon = True
    _resting[run, job] = worker, lease
    lease.start()
    return updates, worker.batch is None


def dismiss(run: str) -> None:
    """Runs on the worker's event loop, so it only starts the clean-up."""
    _prepared.pop(run, None)
    for key in [key for key in _resting if key[0] == run]:
        threading.Thread(target=_expire, args=key, daemon=True).start()


def _wake(run: str, job: int) -> Worker | None:
    if resting := _resting.pop((run, job), None):
        resting[1].cancel()
        return resting[0]
    return None


def _expire(run: str, job: int) -> None:
    if worker := _wake(run, job):
        _stop(worker)


def _stop(worker: Worker) -> None:
    worker.ask_to_stop()
    worker.finish(time.monotonic() + STOP_TIME)
