"""What `arena run --dry-run` prints."""

import json
from math import floor, log10

from arena.classroom.estimate import estimate
from arena.reading.files import size_text
from arena.report.spreadsheet import SHEET_FORMATS, render_sheet
from arena.report.stages import format_text
from arena.run.tournament import CheckedRun
from arena.store.logs import MAX_LOG
from arena.terminal.grid import Grid, render_blocks
from arena.text import plural


def render_dry_run(run: CheckedRun, jobs: int, format: str) -> str | bytes:
    plan, (costs, overhead) = run.plan, estimate(run)
    tables = [
        {"tournament": table.tournament, **table.settings, "games": table.games}
        | {"games_a_bot": round(table.games_a_bot(len(plan.bots)), 1)}
        | {"seconds": round(cost.seconds / jobs, 1), "bytes": cost.bytes}
        for table, cost in zip(plan.tables, costs, strict=True)
    ]
    seconds = sum(cost.seconds for cost in costs) / jobs * (1 - run.played / plan.games)
    size = overhead + sum(cost.bytes for cost in costs)
    if format == "json":
        counts = {"bots": plan.names, "games": plan.games, "games_stored": run.played, "jobs": jobs}
        return json.dumps(counts | {"seconds": round(seconds, 1), "bytes": size, "tables": tables}, indent=2)
    if format in SHEET_FORMATS:
        return render_sheet(list(tables[0]), tables, format)
    settings = list(plan.tables[0].settings)
    rows = [
        [
            table.tournament,
            *map(str, table.settings.values()),
            f"{table.games:,}",
            f"{table.games_a_bot(len(plan.bots)):,.0f}",
            _time_text(cost.seconds / jobs),
        ]
        for table, cost in zip(plan.tables, costs, strict=True)
    ]
    title = f"{plural(len(plan.bots), 'bot')} would play {plural(plan.games, 'game')}"
    grid = Grid(title, ["tournament", *settings, "games", "games a bot", "time"], rows, name_column=0)
    left = f"{run.played:,} are stored, and the rest take" if run.played else "That takes"
    summary = (
        f"{left} roughly {_time_text(seconds)} with {plural(jobs, 'job')}, by a few moves of each bot. "
        f"The results take about {size_text(_roughly(size))} of disk, and each bot's log up to "
        f"{size_text(MAX_LOG)}. Nothing was stored."
    )
    formats = {table.tournament: format_text(table.draw) for table in plan.tables if table.draw}
    return render_blocks([grid, *(f"{name}: {text}." for name, text in formats.items()), summary], format)


def _time_text(seconds: float) -> str:
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(seconds, 1):.0f} s"


def _roughly(size: int) -> int:
    """Two digits, in the unit that it is shown in."""
    unit = 1 << (size.bit_length() - 1) // 10 * 10
    return int(round(size / unit, 1 - floor(log10(size / unit))) * unit)
