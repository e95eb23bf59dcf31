"""Who plays whom on which deal, and how those games are grouped into batches.

All of it follows from the plan, never from the number of jobs. A batch holds one rotation of its deals and
gets fresh processes, so no process sees a deal twice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil, isqrt
from typing import TYPE_CHECKING, NamedTuple

from arena.game import AnyGame
from arena.model.luck import pick, stream, table_place
from arena.run.lineups import lineups
from arena.store.plan import Plan, Table

if TYPE_CHECKING:  # a worker has no use for the libraries that read a roster
    from arena.config.roster import Tournament

# Duels in a large field are batched by which two groups of this size meet, so few bots start for each batch.
GROUP = 14
MAX_DEALS_HELD = 50_000


class Fixture(NamedTuple):
    """One game to play. Bots are places in `Plan.bots`."""

    position: int  # within its table
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Batch:
    seed: int
    table_number: int
    table: Table
    fixtures: Sequence[Fixture]
    # Of a batch begun earlier: bots, and the games that they have just sat out in a row.
    strikes: tuple[tuple[int, int], ...] = ()


def make_tables(game: AnyGame, tournaments: Sequence["Tournament"], bots: int) -> tuple[Table, ...]:
    tables: list[Table] = []
    for tournament in tournaments:
        players = tournament.players or bots
        rotations = players if tournament.duplicate else 1
        for settings in tournament.tables(game, bots):
            table = Table(
                game=game,
                tournament=tournament.name,
                settings=settings,
                games=ceil(tournament.games / rotations) * rotations,
                duplicate=tournament.duplicate,
                weight=tournament.weight,
                drawn=players < bots,
                first_game=sum(earlier.games for earlier in tables),
            )
            tables.append(table)
    return tuple(tables)


def seatings(seed: int, table: Table, bots: int) -> Iterator[tuple[int, ...]]:
    """Who sits where in the first rotation of each deal. More `games` only add to the end."""
    order = _shuffled_field(seed, table, bots)
    for number, lineup in zip(range(table.deals), lineups(bots, table.players), strict=False):
        yield tuple(table.deal(seed, number * table.rotations).seating([order[bot] for bot in lineup]))


def rotate(seats: tuple[int, ...], rotation: int) -> tuple[int, ...]:
    return seats[rotation:] + seats[:rotation]


def batches(plan: Plan) -> Iterator[Batch]:
    for number, table in enumerate(plan.tables):
        for block in _blocks(plan.seed, table, len(plan.bots)):
            for turn in range(table.rotations):
                fixtures = [
                    Fixture(deal * table.rotations + turn, rotate(seats, turn)) for deal, seats in block
                ]
                yield Batch(plan.seed, number, table, fixtures)


def _shuffled_field(seed: int, table: Table, bots: int) -> list[int]:
    return pick(range(bots), stream(seed, "field", table_place(table.tournament, table.variant), bots))


def _blocks(seed: int, table: Table, bots: int) -> Iterator[list[tuple[int, tuple[int, ...]]]]:
    # Long batches spread the cost of starting bots; many batches keep the cores busy to the end.
    size = min(max(8, 2 * isqrt(table.games)), 2000)
    groups = ceil(bots / GROUP) if table.players == 2 and bots > 2 * GROUP else 1
    group_of = {bot: place * groups // bots for place, bot in enumerate(_shuffled_field(seed, table, bots))}
    deals = enumerate(seatings(seed, table, bots))
    for count in _even_parts(table.deals, min(size * groups * groups, MAX_DEALS_HELD)):
        cells: dict[frozenset[int], list[tuple[int, tuple[int, ...]]]] = {}
        for deal, seats in islice(deals, count):
            cells.setdefault(frozenset(group_of[bot] for bot in seats), []).append((deal, seats))
        yield from cells.values()


def _even_parts(total: int, at_least: int) -> Iterator[int]:
    parts = max(1, total // at_least)
    return ((total + part) // parts for part in range(parts))
