"""Hands a game's survey its records.

Reading a game costs far more than reading its summary, so a large run is sampled: whole deals, evenly
spaced, the same share of every table.
"""

from collections.abc import Callable, Collection
from math import ceil
from typing import Any

from arena.model.report import ReportPart, Survey
from arena.store.packing import seated_bots
from arena.store.reader import Results

WORK_LIMIT = 30_000_000  # microseconds, roughly


def survey_games(
    results: Results,
    part: ReportPart[Any],
    excluded: Collection[int],
    sample: bool,
    advance: Callable[[], object],
) -> tuple[Survey[Any] | None, int]:
    """The survey, and how many games it saw. `advance` is called for every stored game, read or not."""
    tables = results.plan.tables
    work = sum(part.survey_work(table.settings) * n for table, n in zip(tables, results.played, strict=True))
    share = min(1.0, WORK_LIMIT / max(work, 1)) if sample else 1.0
    survey, seen = part.survey(results.equipment), 0
    if survey is None:
        return None, 0
    for packed in results.packed_games():
        table = tables[packed.table]
        deal = packed.position // table.rotations
        sampled = ceil((deal + 1) * share) > ceil(deal * share)
        if sampled and not any(bot in excluded for bot in seated_bots(packed, table)):
            survey.add(packed.table, results.unpack(packed))
            seen += 1
        advance()
    return survey, seen
