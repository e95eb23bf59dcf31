"""Picks the games most worth watching, from their summaries alone."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from arena.games.auction.record import FAULT_KINDS
from arena.games.auction.rules import STARTING_POINTS
from arena.stats.deals import Floats, Ints
from arena.store.packing import SUMMARY_FIELDS
from arena.store.plan import Table
from arena.store.reader import Results

HIGHLIGHTS = 5  # closest games, and as many highest-scoring ones
FAULT_GAMES = 3  # for each bot and kind of fault

Reason = Literal["requested", "closest", "highest", "fault", "best", "worst"]


class Pick(NamedTuple):
    game: int
    reason: Reason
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
        self._faults: dict[tuple[int, str], _Lowest] = defaultdict(lambda: _Lowest(FAULT_GAMES))
        for number, table in enumerate(results.plan.tables):
            for positions, summaries in results.summaries(number):
                kept = ~np.isin(_field(summaries, "bot"), list(excluded)).any(axis=1)
                self._read(table, positions[kept], summaries[kept])

    def picks(self) -> Iterator[Pick]:
        """Those that a reader would miss most come first, in case there is no room for all."""
        for closest, highest in zip(self._closest.games, self._highest.games, strict=True):
            yield Pick(closest, "closest")
            yield Pick(highest, "highest")
        faults = [
            (nth, Pick(game, "fault", bot))
            for (bot, _), lowest in sorted(self._faults.items())
            for nth, game in enumerate(lowest.games)
        ]
        yield from (pick for nth, pick in faults if nth == 0)
        yield from self.best_games()
        yield from (Pick(lowest.games[0], "worst", bot) for bot, lowest in sorted(self._worst.items()))
        yield from (pick for nth, pick in sorted(faults) if nth > 0)

    def best_games(self) -> list[Pick]:
        return [Pick(lowest.games[0], "best", bot) for bot, lowest in sorted(self._best.items())]

    def _read(self, table: Table, positions: Ints, summaries: Ints) -> None:
        bots, totals = _field(summaries, "bot"), _field(summaries, "total")
        second, first = np.sort(totals, axis=1)[:, -2:].T
        # The fraction puts the higher-scoring of two equally close games first.
        self._closest.offer(table, positions, first - second + 1 / (2 + first))
        self._highest.offer(table, positions, (STARTING_POINTS - first) / table.rounds)
        best_rival = np.where(totals == first[:, None], second[:, None], first[:, None])
        leads = (totals - best_rival) / table.rounds
        for bot in np.unique(bots).tolist():
            games, seats = np.nonzero(bots == bot)
            own = positions[games]
            self._best[bot].offer(table, own, -leads[games, seats])
            self._worst[bot].offer(table, own, leads[games, seats])
            for kind in FAULT_KINDS:
                faulty = own[_field(summaries, kind)[games, seats] > 0]
                if len(faulty):
                    self._faults[bot, kind].offer(table, faulty, np.zeros(len(faulty)))


def _field(summaries: Ints, name: str) -> Ints:
    return summaries[:, :, SUMMARY_FIELDS.index(name)]
