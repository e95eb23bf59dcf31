"""Writes a results folder.

One writer holds the folder's lock. A game goes in whole or not at all, and at most once. The database
gets its name only when its plan is in it, so a run killed at any moment can be resumed.
"""

import json
import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import lock_descriptor

from arena.errors import ArenaError, MachineError
from arena.model.equipment import Equipment
from arena.paths import DATABASE
from arena.store.migrations import migrate
from arena.store.packing import PackedGame
from arena.store.plan import Plan
from arena.store.schema import FORMAT_VERSION, SCHEMA
from arena.store.think_times import ThinkTimes
from arena.store.update import Excerpt, Update

MAX_EXCERPTS_A_BOT = 500


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder and be its only writer. The lock goes with the process, however that ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise ArenaError(f"cannot store results in {folder}: {error.strerror}") from error
    try:
        if not lock_descriptor(handle, blocking=False):
            raise ArenaError(f"another run is writing to {folder}. Wait for it, or use another --out.")
        yield
    finally:
        os.close(handle)


def _keep_a_log(path: Path) -> bool:
    """Change to a write-ahead log, with which readers never stop the writer. False if one stops this."""
    with closing(sqlite3.connect(path, timeout=0.1)) as database:
        try:
            database.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            # A log that is there already holds games, which a copy would lack.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or Path(f"{path}-wal").exists():
                raise
            return False
    return True


class Writer:
    """Begins a run, or goes on with the stored one under `plan`, which the caller has checked against it."""

    def __init__(self, folder: Path, plan: Plan, equipment: Equipment) -> None:
        self.folder = folder
        self._path = folder / DATABASE
        stored_plan = json.dumps(plan.to_json())
        with self._writing():
            if not self._path.exists():
                self._create(stored_plan, equipment)
            if not _keep_a_log(self._path):
                self._leave_to_the_readers()
            self._database = sqlite3.connect(self._path)
            self._database.execute("PRAGMA synchronous = FULL")
            with self._database:
                self._database.execute("UPDATE run SET plan = ?", (stored_plan,))
                migrate(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        # Back to one plain file, unless a reader or a full disk prevents it: the log is then kept, and read.
        with suppress(sqlite3.Error):
            self._database.execute("PRAGMA busy_timeout = 100")
            self._database.execute("PRAGMA journal_mode = DELETE")
        self._database.close()

    def count(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM games").fetchone()[0])

    def replace_plan(self, plan: Plan) -> None:
        with self._writing(), self._database as database:
            database.execute("UPDATE run SET plan = ?", (json.dumps(plan.to_json()),))

    def stored(self, table: int, positions: Iterable[int]) -> list[PackedGame]:
        """Those of these games that are already in, in the order asked for."""
        query = "SELECT * FROM games WHERE table_number = ? AND position = ?"
        rows = (self._database.execute(query, (table, position)).fetchone() for position in positions)
        return [PackedGame(*row) for row in rows if row]

    def add(self, updates: Iterable[Update]) -> int:
        """Store the updates in one transaction, and return how many games were new."""
        new = 0
        with self._writing(), self._database as database:
            for update in updates:
                insert = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?)"
                inserted = database.executemany(insert, update.games).rowcount
                if inserted <= 0:
                    continue
                new += inserted
                database.execute("INSERT OR IGNORE INTO sandboxes VALUES (?)", (update.sandbox,))
                for bot, times in update.think_times.items():
                    self._add_think_times(bot, times)
                for excerpt in update.excerpts:
                    self._add_excerpt(excerpt)
        return new

    def _add_think_times(self, bot: int, times: ThinkTimes) -> None:
        query = "SELECT counts, total, longest FROM think_times WHERE bot = ?"
        row = self._database.execute(query, (bot,)).fetchone()
        merged = ThinkTimes(json.loads(row[0]), row[1], row[2]) if row else ThinkTimes()
        merged.merge(times)
        values = (bot, json.dumps(merged.counts, separators=(",", ":")), merged.total, merged.longest)
        self._database.execute("INSERT OR REPLACE INTO think_times VALUES (?, ?, ?, ?)", values)

    def _add_excerpt(self, excerpt: Excerpt) -> None:
        (kept,) = self._database.execute(
            "SELECT count(*) FROM excerpts WHERE bot = ?", excerpt[:1]
        ).fetchone()
        if kept < MAX_EXCERPTS_A_BOT:
            self._database.execute("INSERT OR IGNORE INTO excerpts VALUES (?, ?, ?, ?, ?, ?)", excerpt)

    def _create(self, stored_plan: str, equipment: Equipment) -> None:
        draft = self._path.with_suffix(".draft")
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as database, database:
            # A game at a large table is about 2 KB, and would leave up to half of a usual page empty.
            database.executescript(f"PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; BEGIN; {SCHEMA}")
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION:d}")
            database.execute("INSERT INTO run VALUES (?, ?)", (stored_plan, zlib.compress(equipment.text)))
        draft.rename(self._path)

    def _leave_to_the_readers(self) -> None:
        """Go on in a copy. They keep the file that they have open, which is gone once they close it."""
        draft = self._path.with_suffix(".draft")
        try:
            shutil.copy(self._path, draft)
            with draft.open("rb") as copy:
                os.fsync(copy.fileno())
            _keep_a_log(draft)
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise MachineError(f"cannot write to {self._path}: {error}. Is the disk full?") from error
