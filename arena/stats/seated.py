"""Which stored games each bot played in, and from which seat."""

import numpy as np

from arena.errors import ArenaError
from arena.model.record import Record
from arena.reading.suggest import quoted, suggestion
from arena.stats.deals import BOT
from arena.store.reader import Results
from arena.store.team_games import TeamGames
from arena.text import shorten


def games_by_bot(results: Results) -> dict[str, list[int]]:
    """Their run-wide numbers, in order."""
    names = results.plan.names
    games: dict[str, list[int]] = {name: [] for name in names}
    for number, table in enumerate(results.plan.tables):
        for positions, summaries in results.summaries(number):
            bots = summaries[:, :, BOT]
            for bot in np.unique(bots).tolist():
                games[names[bot]] += (table.first_game + positions[(bots == bot).any(axis=1)]).tolist()
    return games


def team_named(results: Results, name: str | None, flag: str) -> str:
    """In a pack, the name may be left out."""
    names = results.plan.names
    if isinstance(results, TeamGames) and name not in (None, results.team):
        raise ArenaError(
            f"{results.folder} is the pack of {quoted(results.team)}, not of {quoted(str(name))}"
        )
    if isinstance(results, TeamGames):
        return results.team
    if name is None:
        raise ArenaError(f"say which bot with {flag}: {shorten(', '.join(names), 500)}")
    if name not in names:
        raise ArenaError(f"{results.folder} has no bot {quoted(name)}. {suggestion(name, names)}")
    return name


def seat_of(record: Record, name: str) -> int:
    if name not in record.seats:
        raise ArenaError(f"{name} did not play in game {record.game}: {', '.join(record.seats)} did")
    return record.seats.index(name)
