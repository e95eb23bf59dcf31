"""Seeds a table and pairs its stages, from the run's seed and the stored results alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from arena.model.draw import Draw, Pair
from arena.model.luck import stream, table_place
from arena.run.schedule import shuffled_field
from arena.run.swiss_pairs import swiss_pairs
from arena.stats.knockout import bracket
from arena.stats.matches import Match, read_matches
from arena.stats.standings import tournament_places
from arena.store.plan import Table
from arena.store.reader import Results


def drawn_further(results: Results) -> tuple[Table, ...]:
    """The plan's tables, with the next step of each whose results are in."""
    tables = list(results.plan.tables)
    for number, table in enumerate(tables):
        if not (draw := table.draw) or draw.complete:
            continue
        draw = replace(draw, seeds=draw.seeds or _seeds(results, table, draw))
        if draw.seeds and draw.stages:
            pairs = _pairs(results.plan.seed, table, draw, read_matches(results, number))
            draw = replace(draw, pairs=(*draw.pairs, pairs)) if pairs else draw
        tables[number] = replace(table, draw=draw)
    return tuple(tables)


def wrong_draws(results: Results) -> Iterator[str]:
    """Where the stored seeds and pairs do not follow."""
    plan, names = results.plan, results.plan.names
    for number, table in enumerate(plan.tables):
        if not ((draw := table.draw) and draw.seeds):
            continue
        if not (seeds := _seeds(results, table, draw)):
            yield f"{table.title}: its entrants were chosen, though {draw.source} is not complete"
        elif seeds != draw.seeds:
            place = next(place for place, bot in enumerate(seeds) if bot != draw.seeds[place])
            due, found = names[seeds[place]], names[draw.seeds[place]]
            yield f"{table.title}: seed {place + 1} should be {due}, not {found}"
        matches = read_matches(results, number)
        for stage, stored in enumerate(draw.pairs):
            where = f"{table.title}, stage {stage + 1}"
            if not (pairs := _pairs(plan.seed, table, draw, matches[:stage])):
                yield f"{where}: it was paired, though the stage before is not complete"
            elif wrong := [each for each in zip(pairs, stored, strict=False) if each[0] != each[1]]:
                due, found = (" with ".join(names[bot] for bot in pair) for pair in wrong[0])
                yield f"{where}: the seed and the results pair {due}, not {found}"


def _seeds(results: Results, table: Table, draw: Draw) -> tuple[int, ...]:
    """None until its source is over. Lots part those that are level."""
    plan = results.plan
    by_lot = shuffled_field(plan.seed, table, len(plan.bots))
    if draw.source is None:
        return tuple(by_lot)
    sources = [number for number, each in enumerate(plan.tables) if each.tournament == draw.source]
    if any(results.played[number] < plan.tables[number].games for number in sources):
        return ()
    places = tournament_places(results, sources)
    field = plan.tables[sources[0]].field(len(plan.bots))
    entrants = [bot for bot in by_lot if bot in field]
    entrants.sort(key=lambda bot: (not plan.bots[bot].ranked, places.get(bot, len(by_lot))))
    return tuple(entrants[: draw.entrants])


def _pairs(seed: int, table: Table, draw: Draw, earlier: Sequence[Sequence[Match]]) -> tuple[Pair, ...]:
    """Of the stage after those, and none until they are over."""
    if not all(match.over for matches in earlier for match in matches):
        return ()
    if draw.pairing == "swiss":
        place = f"{table_place(table.tournament, table.variant)}\n{len(earlier) + 1}"
        return swiss_pairs(draw.seeds, earlier, partial(stream, seed, "pairing", place))
    lines = (slot.bots for slot in bracket(draw.seeds, earlier)[len(earlier)])
    return tuple((one, other) for one, other in lines if one is not None and other is not None)
