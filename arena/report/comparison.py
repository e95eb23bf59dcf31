"""The outcome of `arena compare`, and its progress."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from arena.model.figures import Figure
from arena.model.record import FAULT_KINDS
from arena.report.spreadsheet import SHEET_FORMATS, render_sheet
from arena.report.standings_data import estimate_fields, rounded
from arena.stats.comparison import Comparison, Side
from arena.terminal.grid import Grid, render_blocks
from arena.terminal.progress import LINE_EVERY
from arena.text import plural, shorten

COMPARISON_FORMAT = 1


def render_comparison(comparison: Comparison, format: str) -> str | bytes:
    """`format` is text, markdown, csv, json or excel, which alone gives bytes. Text has no final newline."""
    sides = {"new": comparison.new, "old": comparison.old}
    if format == "json":
        bots = {role: _side_fields(comparison, side) for role, side in sides.items()}
        field = [side.name for side in comparison.field]
        return json.dumps(
            {"format": COMPARISON_FORMAT} | _fields(comparison) | bots | {"field": field}, indent=2
        )
    if format in SHEET_FORMATS:
        line = _fields(comparison)
        for role, side in sides.items():
            line |= {f"{role}_{key}": value for key, value in _side_fields(comparison, side).items()}
        return render_sheet(list(line), [line], format)
    faults = [
        f"{side.name} made {plural(side.faults.total(), 'fault')}. First: {shorten(side.first_fault, 200)}"
        for side in comparison.sides
        if side.first_fault
    ]
    return render_blocks([_grid(comparison), *faults, _conclusion(comparison)], format)


@contextmanager
def showing_progress(comparison: Comparison) -> Iterator[Callable[[], None]]:
    """One line that changes on a terminal, and a new one now and then in a log."""
    terminal = sys.stderr.isatty()
    shown = time.monotonic()

    def show() -> None:
        nonlocal shown
        if comparison.games and time.monotonic() >= shown + (0.2 if terminal else LINE_EVERY):
            shown = time.monotonic()
            line = f"{plural(comparison.games, 'game')}: {difference_text(comparison)}"
            print(f"\r{line}\x1b[K" if terminal else f"{line}\n", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def difference_text(comparison: Comparison) -> str:
    estimate = comparison.test.estimate
    interval = "too few deals for an interval"
    if estimate.low is not None:
        level = f"{comparison.test.confidence * 100:g}%"
        interval = f"{level} interval {estimate.low:+.2f} to {estimate.high:+.2f}"
    return f"{estimate.value:+z.2f} {comparison.scoring.unit} ({interval})"


def _conclusion(comparison: Comparison) -> str:
    new, old, test = comparison.new.name, comparison.old.name, comparison.test
    finding = {
        "stronger": f"{new} is stronger than {old}",
        "weaker": f"{new} is weaker than {old}",
        "within margin": f"{new} and {old} are within the margin (±{test.margin:g})",
        "undecided": f"Undecided between {new} and {old}",
    }[test.verdict]
    advice = " Raise --max-games or --margin." if test.verdict == "undecided" else ""
    if repeats := comparison.repeated_games:
        advice = (
            f" {repeats:,} games repeat earlier ones move for move, and count once. --opening N varies them."
        )
    return f"{finding}: {difference_text(comparison)}.{advice}"


def _grid(comparison: Comparison) -> Grid:
    points = comparison.scoring.points
    figures = [replace(each, digits=each.digits + (each == points)) for each in _figures(comparison)]
    setting = (
        f"In turn among {', '.join(side.name for side in comparison.field)}" if comparison.field else "Duel"
    )
    games = f"{plural(comparison.games, 'game')} on {plural(comparison.deals, 'deal')}"
    rows = [
        [
            side.name,
            f"{side.games:,}",
            f"{side.wins / side.games:.1%}",
            *(figure.text(comparison.mean(side, figure)) for figure in figures),
            f"{side.faults.total():,}",
        ]
        for side in (comparison.new, comparison.old)
    ]
    header = ["bot", "games", "win share", *(figure.heading for figure in figures), "faults"]
    title = f"{setting}: {', '.join([*comparison.game.describe(comparison.settings), games])}"
    return Grid(title, header, rows, name_column=0)


def _fields(comparison: Comparison) -> dict[str, Any]:
    test = comparison.test
    own = {
        "verdict": test.verdict,
        **estimate_fields("difference", test.estimate),
        "margin": test.margin,
        "confidence": test.confidence,
        "deals": test.deals,
        "games": comparison.games,
        "players": comparison.settings["players"],
    }
    return (
        own | {k: v for k, v in comparison.settings.items() if k not in own} | {"seed": str(comparison.seed)}
    )


def _side_fields(comparison: Comparison, side: Side) -> dict[str, Any]:
    return {
        "bot": side.name,
        "games": side.games,
        "win_share": rounded(side.wins / side.games),
        **{figure.key: rounded(comparison.mean(side, figure)) for figure in _figures(comparison)},
        "faults": side.faults.total(),
        **{kind: side.faults[kind] for kind in FAULT_KINDS},
    }


def _figures(comparison: Comparison) -> tuple[Figure, ...]:
    scoring = comparison.scoring
    return scoring.figures[scoring.figures.index(scoring.points) :]
