"""From the formats of earlier releases to today's. A reader changes its own copy, and a writer the file."""

import sqlite3
from typing import Any

from arena.games import DEFAULT_GAME
from arena.store.schema import FORMAT_VERSION


def current_plan(stored: dict[str, Any], version: int) -> dict[str, Any]:
    if version < 2:
        stored = {"game": DEFAULT_GAME, "rank_by": "wins"} | stored
    if version < 3:
        stored = stored | {"equipment": {"name": stored["wordlist"], "digest": stored["wordlist_digest"]}}
    return stored


def migrate(database: sqlite3.Connection) -> None:
    """Within the transaction that stores today's plan."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version < 3:
        database.execute("ALTER TABLE run RENAME COLUMN words TO equipment")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION:d}")
