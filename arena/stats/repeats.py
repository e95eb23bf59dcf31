"""Finds the deals that only repeat earlier ones, as fixed bots do in a game without luck.

A line-up is fixed while none of its games, from the same seats and the same start, has taken another course.
Then each start is one sample, however often it is played. Bots that roll dice of their own may also play
the same game twice, but by chance, so all of their games are samples.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from arena.store.packing import summary_fields
from arena.store.reader import Results

# One game: its bots by seat, its start (0 if luck had a part), and its course.
Fingerprint = tuple[Sequence[Hashable], int, int]


class Repeats:
    def __init__(self) -> None:
        self._courses: dict[tuple[Hashable, int], int] = {}
        self._varied: set[frozenset[Hashable]] = set()
        self._alike: dict[frozenset[tuple[Hashable, int]], list[int]] = defaultdict(list)  # deals, by starts
        self._lineups: dict[int, frozenset[Hashable]] = {}  # of the first deal of each kind

    def add(self, deal: int, games: Sequence[Fingerprint]) -> bool:
        """Whether it repeats an earlier deal, as far as is known so far."""
        lineup = frozenset(bot for seats, _, _ in games for bot in seats)
        if lineup in self._varied or not all(start for _, start, _ in games):
            return False
        starts = [(tuple(seats), start) for seats, start, _ in games]
        for start, (_, _, course) in zip(starts, games, strict=True):
            if self._courses.setdefault(start, course) != course:
                self._varied.add(lineup)
                return False
        alike = self._alike[frozenset(starts)]
        alike.append(deal)
        self._lineups[alike[0]] = lineup
        return len(alike) > 1

    def times(self) -> dict[int, int]:
        """For the first of some deals that are alike, how many they are, and for each of the others 0."""
        times: dict[int, int] = {}
        for first, *others in self._alike.values():
            if others and self._lineups[first] not in self._varied:
                times |= {first: 1 + len(others), **dict.fromkeys(others, 0)}
        return times


def repeated_deals(results: Results, table_number: int) -> dict[int, int]:
    """As `Repeats.times`."""
    table, repeats = results.plan.tables[table_number], Repeats()
    if table.game.scoring.may_repeat:
        start, course = map(summary_fields(table.game).index, ("start", "course"))
        for positions, summaries in results.summaries(table_number):
            deals = defaultdict(list)
            for position, seats in zip(positions.tolist(), summaries.tolist(), strict=True):
                deals[position // table.rotations].append(
                    ([s[0] for s in seats], seats[0][start], seats[0][course])
                )
            for deal, games in deals.items():
                repeats.add(deal, games)
    return repeats.times()
