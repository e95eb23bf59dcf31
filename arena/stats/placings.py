"""Orders of bots, for where no mean of games will do: a Swiss, a knockout, or a run with a play-off.

There the better bots meet better rivals, so their win shares cannot be compared.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from math import inf

from arena.model.draw import Draw
from arena.stats.knockout import bracket, stages_reached
from arena.stats.matches import Match
from arena.stats.measure import Blend, Measure
from arena.stats.swiss import swiss_records
from arena.store.plan import Table

Merits = Mapping[int, tuple[float, ...]]  # by bot; more is better, and the first figure counts first
Measures = tuple[Measure, Measure]
Progress = dict[str, float]
PROGRESS_FIELDS = ("seed", "match_points", "buchholz", "stage_reached")


class Order:
    """Of one tournament, over its tables."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.weight = 0.0
        self._tables: list[Merits] = []
        self._blends: list[Blend] = []

    def add(self, merits: Merits, measures: Measures) -> None:
        self.weight += self.table.weight
        self._tables.append(merits)
        self._blends = self._blends or [Blend(len(measure.means)) for measure in measures]
        for blend, measure in zip(self._blends, measures, strict=True):
            blend.add(measure, 1)

    def merits(self) -> Merits:
        if self.table.staged:
            return _mean_placing([(merits, 1) for merits in self._tables])
        return by_measures(sorted(set().union(*self._tables)), [blend.measure() for blend in self._blends])


def by_measures(bots: Iterable[int], measures: Sequence[Measure]) -> Merits:
    return {bot: tuple(float(measure.means[bot]) for measure in measures) for bot in bots}


def ranks_of(merits: Merits, house: Collection[int]) -> dict[int, int]:
    """Best first. Equal records share one, and house bots take none."""
    contestants = sorted((bot for bot in merits if bot not in house), key=merits.__getitem__, reverse=True)
    first: dict[tuple[float, ...], int] = {}
    return {bot: first.setdefault(merits[bot], place) for place, bot in enumerate(contestants, start=1)}


def staged_merits(
    draw: Draw, matches: Sequence[Sequence[Match]], excluded: Collection[int]
) -> tuple[Merits, dict[int, Progress]]:
    """By seed, with the figures behind them."""
    progress: dict[int, Progress] = {
        bot: {"seed": seed} for seed, bot in enumerate(draw.seeds, 1) if bot not in excluded
    }
    if draw.pairing == "knockout":
        reached = stages_reached(bracket(draw.seeds, matches))
        for bot, own in progress.items():
            own["stage_reached"] = reached.get(bot, 1)
        return {bot: (own["stage_reached"],) for bot, own in progress.items()}, progress
    records = swiss_records(draw.seeds, matches, excluded)
    for bot, record in records.items():
        progress[bot] |= {"match_points": record.match_points, "buchholz": record.buchholz}
    return {bot: record.merit for bot, record in records.items()}, progress


def places(merits: Merits) -> dict[int, float]:
    """From 1. Those that are level share their places evenly."""
    found: dict[int, float] = {}
    for _, group in groupby(sorted(merits, key=merits.__getitem__, reverse=True), merits.__getitem__):
        level = list(group)
        found |= dict.fromkeys(level, len(found) + (len(level) + 1) / 2)
    return found


def _mean_placing(orders: Sequence[tuple[Merits, float]]) -> Merits:
    """By the weighted mean of each bot's places, in the orders that it is in."""
    held: dict[int, list[tuple[float, float]]] = {}
    for merits, weight in orders:
        for bot, place in places(merits).items():
            held.setdefault(bot, []).append((place, weight))
    return {
        bot: (-round(sum(place * weight for place, weight in own) / sum(weight for _, weight in own), 9),)
        for bot, own in held.items()
    }


def final_merits(orders: Sequence[Order]) -> Merits:
    """The last play-off's entrants come first, in its order. Then earlier play-offs decide, then the rest."""
    whole = [order for order in orders if not order.table.play_off]
    # If only a play-off counts, the bots that missed it still need an order.
    counted = [(order.merits(), order.weight) for order in whole if order.weight]
    rest = _mean_placing(counted or [(order.merits(), 1) for order in whole])
    play_offs = [places(each.merits()) for each in reversed(orders) if each.table.play_off and each.weight]
    bots = sorted(set(rest).union(*play_offs))
    return {bot: (*(-each.get(bot, inf) for each in play_offs), *rest.get(bot, (-inf,))) for bot in bots}


def placing_scores(merits: Merits) -> dict[int, float]:
    """1 for the first and -1 for the last: the score in a league in which each beat all below it."""
    span = max(len(merits) - 1, 1)
    return {bot: 1 - 2 * (place - 1) / span for bot, place in places(merits).items()}
