"""Who plays whom on which deal, and how those games are grouped into batches.

All of it follows from the plan, never from the number of jobs. A batch holds one rotation of its deals and
gets fresh processes, so no process sees a deal twice.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, count, cycle, islice
from math import ceil, isqrt
from typing import TYPE_CHECKING, NamedTuple

from arena.game import Game
from arena.model.draw import Draw, halvings, most_stages
from arena.model.luck import pick, stream, table_place
from arena.run.lineups import Lineup, lineups
from arena.store.plan import Plan, Table

if TYPE_CHECKING:  # a worker has no use for the libraries that read a roster
    from arena.config.roster import Tournament

# Duels in a large field are batched by which two groups of this size meet, so few bots start for each batch.
GROUP = 14
MAX_DEALS_HELD = 50_000

Seats = tuple[int, ...]


class Fixture(NamedTuple):
    """One game to play. Bots are places in `Plan.bots`."""

    position: int  # within its table
    seats: Seats


@dataclass(frozen=True, slots=True)
class Batch:
    seed: int
    table_number: int
    table: Table
    fixtures: Sequence[Fixture]
    # Of a batch begun earlier: bots, and the games that they have just sat out in a row.
    strikes: tuple[tuple[int, int], ...] = ()


def make_tables(
    game: Game, tournaments: Sequence["Tournament"], bots: int, house: int = 0
) -> tuple[Table, ...]:
    """`house` of the bots are unranked. A field too small for a tournament's keys plays what it can."""
    tables: list[Table] = []
    for tournament in tournaments:
        field = bots
        if tournament.entrants:
            field = min(tournament.entrants.top, max(bots - house, game.players[0]))
        players = min(tournament.players or field, field)
        rotations = players if tournament.duplicate else 1
        games = ceil(tournament.games / rotations) * rotations
        draw = _empty_draw(tournament, field, games)
        for settings in replace(tournament, players=players).tables(game, field):
            table = Table(
                game=game,
                tournament=tournament.name,
                settings=settings,
                games=draw.games_before(draw.stages) if draw and draw.stages else games,
                duplicate=tournament.duplicate,
                weight=tournament.weight,
                drawn=players < field,
                draw=draw,
            )
            tables.append(table)
    return numbered(tables)


def numbered(tables: Sequence[Table]) -> tuple[Table, ...]:
    starts = accumulate((table.games for table in tables), initial=0)
    return tuple(replace(table, first_game=start) for table, start in zip(tables, starts, strict=False))


def _empty_draw(tournament: "Tournament", entrants: int, games: int) -> Draw | None:
    source = tournament.entrants.source if tournament.entrants else None
    if tournament.pairing == "league":
        return Draw("league", entrants, source) if source else None
    stages = min(tournament.stages or halvings(entrants), most_stages(entrants))
    return Draw(tournament.pairing, entrants, source, stages, games)


def seatings(seed: int, table: Table, bots: int) -> Iterator[Seats]:
    """Who sits where in the first rotation of each deal, as far as that is known."""
    return chain.from_iterable(_parts(seed, table, bots))


def rotate(seats: Seats, rotation: int) -> Seats:
    return seats[rotation:] + seats[:rotation]


def batches(plan: Plan, since: Plan | None = None) -> Iterator[Batch]:
    """Of the games that have their players, but for those that had them `since`."""
    for number, table in enumerate(plan.tables):
        known = since.tables[number].scheduled // table.rotations if since else 0
        if known * table.rotations == table.scheduled:
            continue
        for block in _blocks(plan.seed, table, len(plan.bots)):
            for turn in range(table.rotations if block[0][0] >= known else 0):
                fixtures = [
                    Fixture(deal * table.rotations + turn, rotate(seats, turn)) for deal, seats in block
                ]
                yield Batch(plan.seed, number, table, fixtures)


def shuffled_field(seed: int, table: Table, bots: int) -> list[int]:
    return pick(range(bots), stream(seed, "field", table_place(table.tournament, table.variant), bots))


def _parts(seed: int, table: Table, bots: int) -> Iterator[Iterable[Seats]]:
    """The seatings of each match, or else of the league and then of each late bot."""
    if table.draw and table.staged:
        deals = table.draw.match_games // table.rotations
        for match, pair in enumerate(chain.from_iterable(table.draw.pairs)):
            seats = _seated(seed, table, match * deals, pair)
            yield [rotate(seats, deal % 2) for deal in range(deals)]
    elif order := _league_field(seed, table, bots):
        start = table.deals - sum(table.late)
        drawn = zip(range(start), lineups(len(order), table.players), strict=False)
        yield (_seated(seed, table, deal, [order[bot] for bot in lineup]) for deal, lineup in drawn)
        for late, deals in enumerate(table.late, len(order)):
            rivals = shuffled_field(seed, table, late)
            # In order, so that a batch starts few bots.
            turns = enumerate(sorted(islice(_rivals(late, table.players - 1), deals)), start)
            yield [_seated(seed, table, deal, [late, *(rivals[bot] for bot in met)]) for deal, met in turns]
            start += deals


def _rivals(bots: int, seats: int) -> Iterator[Lineup]:
    return lineups(bots, seats) if seats > 1 else cycle((bot,) for bot in range(bots))


def _seated(seed: int, table: Table, deal: int, bots: Sequence[int]) -> Seats:
    return tuple(table.deal(seed, deal * table.rotations).seating(bots))


def _league_field(seed: int, table: Table, bots: int) -> list[int]:
    field = table.field(bots - len(table.late))
    return [field[place] for place in shuffled_field(seed, table, len(field))]


def _blocks(seed: int, table: Table, bots: int) -> Iterator[list[tuple[int, Seats]]]:
    numbers = count()
    for part, seated in enumerate(_parts(seed, table, bots)):
        deals = ((next(numbers), seats) for seats in seated)
        if part or table.staged:
            held = list(deals)
            left = iter(held)
            sizes = _even_parts(len(held), _batch_size(len(held) * table.rotations))
            yield from (list(islice(left, size)) for size in sizes)
        else:
            yield from _league_blocks(table, _league_field(seed, table, bots), deals)


def _league_blocks(
    table: Table, field: Sequence[int], deals: Iterator[tuple[int, Seats]]
) -> Iterator[list[tuple[int, Seats]]]:
    total = table.deals - sum(table.late)
    size, bots = _batch_size(total * table.rotations), len(field)
    groups = ceil(bots / GROUP) if table.players == 2 and bots > 2 * GROUP else 1
    group_of = {bot: place * groups // bots for place, bot in enumerate(field)}
    for part in _even_parts(total, min(size * groups * groups, MAX_DEALS_HELD)):
        cells: dict[frozenset[int], list[tuple[int, Seats]]] = {}
        for deal, seats in islice(deals, part):
            cells.setdefault(frozenset(group_of[bot] for bot in seats), []).append((deal, seats))
        yield from cells.values()


def _batch_size(games: int) -> int:
    """In deals. Long batches spread the cost of starting bots; many keep the cores busy to the end."""
    return min(max(8, 2 * isqrt(games)), 2000)


def _even_parts(total: int, at_least: int) -> Iterator[int]:
    parts = max(1, total // at_least)
    return ((total + part) // parts for part in range(parts))
