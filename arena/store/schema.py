"""The layout of a results folder, and how a database is recognised before anything trusts it."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.errors import ArenaError

LOGS = "logs"
APPLICATION_ID = int.from_bytes(b"7LWA")
# A change of layout raises it, with a step in migrations.py that the stored fixtures test.
FORMAT_VERSION = 3

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
CREATE TABLE run (plan TEXT NOT NULL, equipment BLOB NOT NULL);
CREATE TABLE sandboxes (description TEXT PRIMARY KEY);
CREATE TABLE games (
    table_number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    summary BLOB NOT NULL,
    moves BLOB NOT NULL,
    incidents BLOB,
    UNIQUE (table_number, position)
);
CREATE TABLE think_times (
    bot INTEGER PRIMARY KEY,
    counts TEXT NOT NULL,
    total REAL NOT NULL,
    longest REAL NOT NULL
);
CREATE TABLE excerpts (
    bot INTEGER NOT NULL,
    table_number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    fault INTEGER NOT NULL,
    before BLOB NOT NULL,
    after BLOB NOT NULL,
    PRIMARY KEY (bot, table_number, position, fault)
);
"""


def damaged(path: Path, reason: object) -> ArenaError:
    return ArenaError(f"{path} is damaged ({reason}). It was left untouched.")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn whatever a damaged database makes the decoders raise into one message."""
    try:
        yield
    except (
        sqlite3.Error,
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
    ) as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CANTOPEN", "SQLITE_BUSY")):
            raise ArenaError(f"cannot read {path}: {error}") from error
        raise damaged(path, error) from error


def check_format(database: sqlite3.Connection, path: Path) -> int:
    (application,) = database.execute("PRAGMA application_id").fetchone()
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise ArenaError(
            f"{path} has format {version}, from a newer version of the arena; this one reads up to format "
            f"{FORMAT_VERSION}. Upgrade to open it. It was left untouched."
        )
    if application != APPLICATION_ID or version < 1:
        raise damaged(path, "it is not a database of results")
    return int(version)
