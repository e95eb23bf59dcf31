"""Which stored games each bot played in."""

import numpy as np

from arena.errors import ArenaError
from arena.reading.suggest import quoted, suggestion
from arena.stats.deals import BOT
from arena.store.reader import Results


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


def check_name(results: Results, name: str) -> None:
    if name not in results.plan.names:
        raise ArenaError(
            f"{results.folder} has no bot {quoted(name)}. {suggestion(name, results.plan.names)}"
        )
