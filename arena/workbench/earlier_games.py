"""Which games a bot's process had played before a given one, and so may remember."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from arena.errors import ArenaError
from arena.model.record import Record
from arena.run.schedule import batches
from arena.store.plan import Plan
from arena.store.reader import Results
from arena.store.team_games import TeamGames


def batch_of_each_game(plan: Plan) -> dict[int, int]:
    """Each batch gets fresh processes. It is named by its first game."""
    return {
        batch.table.first_game + fixture.position: batch.table.first_game + batch.fixtures[0].position
        for batch in batches(plan)
        for fixture in batch.fixtures
    }


def note_batches(pack: Path, games: Iterable[int], batch_of: Mapping[int, int]) -> None:
    """In a pack's database, which lacks the seed that they follow from."""
    with closing(sqlite3.connect(pack)) as database, database:
        database.execute("CREATE TABLE batches (game INTEGER PRIMARY KEY, batch INTEGER NOT NULL)")
        database.executemany("INSERT INTO batches VALUES (?, ?)", ((game, batch_of[game]) for game in games))


def earlier_games(results: Results, number: int, name: str) -> list[Record]:
    plan = results.plan
    if isinstance(results, TeamGames):
        batch_of = _noted_batches(results.path)
    else:
        batch_of = batch_of_each_game(replace(plan, tables=(plan.tables[plan.locate(number)[0]],)))
    records = []
    for game, batch in batch_of.items():
        if game < number and batch == batch_of.get(number):
            with suppress(ArenaError):  # a run that was extended can have gaps
                records.append(results.game(game))
    return [record for record in records if name in record.seats]


def _noted_batches(pack: Path) -> dict[int, int]:
    with closing(sqlite3.connect(f"{pack.resolve().as_uri()}?mode=ro", uri=True)) as database:
        noted = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'batches'").fetchone()
        return dict(database.execute("SELECT game, batch FROM batches ORDER BY game")) if noted else {}
