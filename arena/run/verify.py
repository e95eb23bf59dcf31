"""Referees stored games again from the seed and the recorded replies. No bot runs."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from arena.errors import ArenaError
from arena.game import Game
from arena.run.draws import wrong_draws
from arena.run.schedule import rotate, seatings
from arena.store.packing import PackedGame, seated_bots, summarise
from arena.store.reader import Results
from arena.store.retrace import discrepancy


def discrepancies(results: Results, game: Game) -> Iterator[str]:
    """At most one for each game. `game` is the plan's, with its rules."""
    plan = results.plan
    results.check_integrity()
    if results.equipment.digest != plan.equipment["digest"]:
        yield f"the stored {results.equipment.kind} is not the one that the run began with"
    yield from wrong_draws(results)
    for number, games in groupby(results.packed_games(), attrgetter("table")):
        if not 0 <= number < len(plan.tables):
            yield f"some games belong to table {number}, which the plan does not have"
            continue
        table = plan.tables[number]
        scheduled = enumerate(seatings(plan.seed, table, len(plan.bots)))
        deal, seats = -1, None
        for packed in games:
            while deal < packed.position // table.rotations:
                deal, seats = next(scheduled, (packed.position, None))
            if problem := _check(results, game, packed, seats):
                yield f"game {table.first_game + packed.position} ({table.title}): {problem}"


def _check(
    results: Results, game: Game, packed: PackedGame, first_seats: tuple[int, ...] | None
) -> str | None:
    table = results.plan.tables[packed.table]
    if first_seats is None:
        return "the schedule has no such game"
    try:
        record = results.unpack(packed)
    except ArenaError:
        return "its record cannot be read"
    seats = rotate(first_seats, packed.position % table.rotations)
    if seated_bots(packed, table) != list(seats):
        due = ", ".join(results.plan.names[bot] for bot in seats)
        return f"the seed seats {due}, not {', '.join(record.seats)}"
    deal = table.deal(results.plan.seed, packed.position)
    if problem := discrepancy(game, record, game.new_state(table.settings, results.equipment, deal), deal):
        return problem
    if summarise(table.game, seats, record) != packed.summary:
        return "the figures stored for the standings are not those of its moves"
    return None
