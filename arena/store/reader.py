"""Reads a results folder. It never writes, and sees one moment of a run that is still going."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from arena.errors import ArenaError
from arena.game import Game
from arena.model.luck import Deal
from arena.model.numbers import IN_DECIMAL, unpack_numbers
from arena.model.record import Record
from arena.paths import DATABASE
from arena.store.migrations import current_plan
from arena.store.packing import PackedGame, summary_floors, unpack
from arena.store.plan import Plan
from arena.store.schema import check_format, damaged, reading
from arena.store.think_times import ThinkTimes

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_GAME = "SELECT table_number, position, summary, moves, incidents FROM games"


class Results:
    def __init__(self, folder: Path, file_name: str = DATABASE) -> None:
        self.folder = folder.parent if folder.name == file_name else folder
        self.path = self.folder / file_name
        if not self.path.is_file():
            raise ArenaError(_no_results(folder))
        with reading(self.path):
            self._database = _open(self.path)
            try:
                version = check_format(self._database, self.path)
                (plan,) = self._database.execute("SELECT plan FROM run").fetchone()
                self.plan = Plan.from_json(current_plan(json.loads(plan), version))
            except BaseException:
                self.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    @cached_property
    def equipment(self) -> Any:
        """Of the game's own type."""
        with reading(self.path):
            _, text = self._database.execute("SELECT * FROM run").fetchone()
            return self.plan.game.restore_equipment(self.plan.equipment, zlib.decompress(text))

    @cached_property
    def played(self) -> list[int]:
        """How many games each table has stored."""
        with reading(self.path):
            counts = dict(self._database.execute("SELECT table_number, count(*) FROM games GROUP BY 1"))
        return [counts.get(number, 0) for number in range(len(self.plan.tables))]

    @property
    def finished(self) -> bool:
        return sum(self.played) >= self.plan.games

    @property
    def sandboxes(self) -> list[str]:
        """One line for each kind of confinement under which games were played."""
        with reading(self.path):
            return [
                line for (line,) in self._database.execute("SELECT description FROM sandboxes ORDER BY 1")
            ]

    def think_times(self) -> dict[str, ThinkTimes]:
        """By name, for all requests together. A bot that has not moved yet has an empty histogram."""
        names = self.plan.names
        times = {name: ThinkTimes() for name in names}
        with reading(self.path):
            for bot, counts, total, longest in self._database.execute("SELECT * FROM think_times"):
                times[names[bot]] = ThinkTimes(json.loads(counts), total, longest)
        return times

    def game(self, number: int) -> Record:
        if not 0 <= number < self.plan.games:
            raise ArenaError(f"{self.folder} has no game {number}: they run from 0 to {self.plan.games - 1}")
        with reading(self.path):
            where = "WHERE table_number = ? AND position = ?"
            row = self._database.execute(f"{_GAME} {where}", self.plan.locate(number)).fetchone()
        if row is None:
            raise ArenaError(f"game {number} of {self.folder} has not been played yet")
        return self.unpack(PackedGame(*row))

    def deal(self, number: int) -> Deal:
        """Of the game with this number."""
        table, position = self.plan.locate(number)
        return self.plan.tables[table].deal(self.plan.seed, position)

    def game_of(self, game: Game, number: int) -> Any:
        """For a command that knows one game alone."""
        if self.plan.game != game:
            held = self.plan.game.name
            raise ArenaError(f"{self.folder} holds the {held} game, and this is for the {game.name} game")
        return self.game(number)

    def games(self) -> Iterator[Record]:
        """In schedule order, one at a time."""
        return map(self.unpack, self.packed_games())

    def incidents(self) -> Iterator[Record]:
        """The games with a fault or a sit-out, without their moves."""
        return (self.unpack(packed, moves=False) for packed in self.packed_games(with_incidents=True))

    def packed_games(self, *, with_incidents: bool = False) -> Iterator[PackedGame]:
        where = "WHERE incidents IS NOT NULL" if with_incidents else ""
        with reading(self.path):
            for row in self._database.execute(f"{_GAME} {where} ORDER BY table_number, position"):
                yield PackedGame(*row)

    def unpack(self, packed: PackedGame, *, moves: bool = True) -> Record:
        with reading(self.path):
            return unpack(packed, self.plan.tables[packed.table], self.plan.names, moves=moves)

    def summaries(
        self, table_number: int, chunk_games: int = 5_000
    ) -> Iterator[tuple["NDArray[np.int64]", "NDArray[np.int64]"]]:
        """A table's stored games in order, in chunks that never split a deal.

        Each chunk is the games' indexes within the table, and an array [game, seat, summary field].
        """
        import numpy as np

        table = self.plan.tables[table_number]
        floors = summary_floors(table.game)
        step = max(1, chunk_games // table.rotations) * table.rotations
        query = (
            "SELECT position, summary FROM games WHERE table_number = ? AND position >= ? AND position < ? "
            "ORDER BY position"
        )
        with reading(self.path):
            for start in range(0, table.games, step):
                rows = self._database.execute(query, (table_number, start, start + step)).fetchall()
                if not rows:
                    continue
                positions, packed = zip(*rows, strict=True)
                if IN_DECIMAL in (joined := b"".join(packed)):
                    numbers = np.array(list(map(unpack_numbers, packed)), np.int64)
                else:
                    wide = joined.decode(errors="surrogatepass").encode("utf-32-le", "surrogatepass")
                    numbers = np.frombuffer(wide, "<u4").astype(np.int64)
                numbers = numbers.reshape(len(rows), table.players, len(floors)) + floors
                if numbers[:, :, 0].max() >= len(self.plan.bots):
                    raise damaged(self.path, "a game seats a bot that is not in the roster")
                yield np.array(positions, dtype=np.int64), numbers

    def excerpt(self, name: str, game: int, fault: int) -> tuple[bytes, bytes] | None:
        """A bot's output before and after one of the game's `faults`, if it was kept."""
        key = (self.plan.names.index(name), *self.plan.locate(game), fault)
        query = "SELECT before, after FROM excerpts WHERE (bot, table_number, position, fault) = (?, ?, ?, ?)"
        with reading(self.path):
            found: tuple[bytes, bytes] | None = self._database.execute(query, key).fetchone()
        return found

    def check_integrity(self) -> None:
        with reading(self.path):
            (verdict,) = self._database.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise damaged(self.path, " ".join(verdict.split()))


def _open(path: Path, *, sealed: bool = False) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=ro&immutable={sealed:d}"
    database = sqlite3.connect(address, uri=True, isolation_level=None)
    try:
        database.execute("BEGIN")
        database.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        database.close()
        # The file asks for a write-ahead log that is not there, and this folder is read-only.
        no_log = error.sqlite_errorcode in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY_DIRECTORY)
        if sealed or not no_log or Path(f"{path}-wal").exists():
            raise
        return _open(path, sealed=True)
    return database


def _no_results(folder: Path) -> str:
    if not folder.exists():
        return f"{folder} does not exist"
    inside = sorted(path.parent for path in folder.glob(f"*/{DATABASE}"))
    return f"{folder} holds no {DATABASE}" + (f". Did you mean {inside[-1]}?" if inside else "")
