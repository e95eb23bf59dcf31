"""Picks the games most worth watching, from their summaries alone."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from arena.stats.deals import Floats, Ints
from arena.store.packing import summary_fields
from arena.store.plan import Table
from arena.store.reader import Results

HIGHLIGHTS = 5  # closest games, and as many highest-scoring ones
FIRST_GAMES = 100  # of each bot: for a report of its own, or all of a small run

Reason = Literal["requested", "closest", "highest", "fault", "best", "worst"]


class Pick(NamedTuple):
    game: int
    reason: Reason | None = None  # None for a game that is there because something links to it
    bot: int | None = None  # whose fault, best or worst game it is


@dataclass(slots=True)
class _Lowest:
    """The games with the lowest keys, and the earlier among equals. Of one deal's games, only one."""

    room: int = 1
    _kept: list[tuple[float, int, int]] = field(default_factory=list)  # key, game, its deal's first game

    @property
    def games(self) -> list[int]:
        return [game for _, game, _ in self._kept]

    def offer(self, table: Table, positions: Ints, keys: Floats | Ints) -> None:
        for place in np.argsort(keys, kind="stable")[: self.room * table.rotations]:
            game = table.first_game + int(positions[place])
            self._kept.append((float(keys[place]), game, game - int(positions[place]) % table.rotations))
        by_deal: dict[int, tuple[float, int, int]] = {}
        for entry in sorted(self._kept):
            by_deal.setdefault(entry[2], entry)
        self._kept = list(by_deal.values())[: self.room]


class Highlights:
    def __init__(self, results: Results, excluded: Collection[int] = ()) -> None:
        self._closest = _Lowest(HIGHLIGHTS)
        self._highest = _Lowest(HIGHLIGHTS)
        self._best: dict[int, _Lowest] = defaultdict(_Lowest)
        self._worst: dict[int, _Lowest] = defaultdict(_Lowest)
        self.first_games: dict[int, list[int]] = defaultdict(list)
        self._points = results.plan.scoring.points
        columns = [summary_fields(results.plan.game).index(name) for name in ("bot", "total")]
        for number, table in enumerate(results.plan.tables):
            for positions, summaries in results.summaries(number):
                bots, totals = (summaries[:, :, column] for column in columns)
                kept = ~np.isin(bots, list(excluded)).any(axis=1)
                self._read(table, positions[kept], bots[kept], totals[kept])

    def notable_games(self) -> Iterator[Pick]:
        for closest, highest in zip(self._closest.games, self._highest.games, strict=True):
            yield Pick(closest, "closest")
            yield Pick(highest, "highest")

    def best_games(self) -> list[Pick]:
        return [Pick(lowest.games[0], "best", bot) for bot, lowest in sorted(self._best.items())]

    def worst_games(self) -> list[Pick]:
        return [Pick(lowest.games[0], "worst", bot) for bot, lowest in sorted(self._worst.items())]

    def _read(self, table: Table, positions: Ints, bots: Ints, totals: Ints) -> None:
        points = self._points
        length = points.divisor(table.settings)  # so that tables of longer and shorter games compare
        second, first = np.sort(totals, axis=1)[:, -2:].T
        # The fraction puts the higher-scoring of two equally close games first.
        self._closest.offer(table, positions, first - second + 1 / (2 + np.maximum(first, 0)))
        self._highest.offer(table, positions, (points.zero - first) / length)
        best_rival = np.where(totals == first[:, None], second[:, None], first[:, None])
        leads = (totals - best_rival) / length
        for bot in np.unique(bots).tolist():
            games, seats = np.nonzero(bots == bot)
            own = positions[games]
            self._best[bot].offer(table, own, -leads[games, seats])
            self._worst[bot].offer(table, own, leads[games, seats])
            room = FIRST_GAMES - len(self.first_games[bot])
            self.first_games[bot] += (table.first_game + own[:room]).tolist()
