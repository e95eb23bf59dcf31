"""A simulation as a picture: the valuations with their intervals, and the mean score of each turn."""

from collections.abc import Sequence
from pathlib import Path

from arena.errors import ArenaError
from arena.games.crossword.commands.showing import written
from arena.games.crossword.engine.decency import said
from arena.games.crossword.engine.valuation import Result
from arena.reading.files import no_such_path, shown

FORMATS = (".png", ".svg", ".pdf")
_OURS, _RIVALS, _DROPPED = "#1f6fb2", "#d1600f", "#8a8a8a"
_MOST_SHOWN = 30


def check_path(path: Path) -> None:
    """Before the work is done."""
    if path.suffix.lower() not in FORMATS:
        raise ArenaError(
            f"--chart {shown(path)}: the name must end in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}"
        )
    if not path.parent.is_dir():
        raise ArenaError(f"--chart: {no_such_path(path.absolute().parent)}")


def draw(results: Sequence[Result], rack: str, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    results = results[:_MOST_SHOWN]
    rows, plies = range(len(results)), len(results[0].ply_scores)
    figure = Figure((7 + 1.1 * plies, 1.6 + 0.32 * len(results)), dpi=130, layout="constrained")
    figure.suptitle(f"Simulation with {written(rack)}", fontweight="bold")
    valuations, *turns = figure.subplots(1, 2 + plies, sharey=True, width_ratios=[3.5] + [1] * (1 + plies))
    for row, one in enumerate(results):
        colour = _DROPPED if one.dropped else _OURS
        valuations.errorbar(
            one.valuation, row, xerr=one.high - one.valuation, fmt="o", color=colour, capsize=3
        )
    valuations.set_yticks(
        rows, [f"{written(said(one.choice.move))}  ({one.win:.0%} to win)" for one in results]
    )
    valuations.invert_yaxis()
    valuations.set_title("Valuation, with its 95% interval", fontsize="medium")
    valuations.set_xlabel("points" + " (grey: dropped early)" * any(one.dropped for one in results))
    valuations.grid(axis="x", alpha=0.3)
    scores = [[one.choice.move.score, *one.ply_scores] for one in results]
    for ply, axes in enumerate(turns):
        bars = axes.barh(rows, [row[ply] for row in scores], color=_RIVALS if ply % 2 else _OURS, height=0.6)
        axes.bar_label(bars, fmt="%.1f" if ply else "%d", padding=2, fontsize="small")
        axes.set_title(f"Ply {ply}: {'rival' if ply % 2 else 'we'}" if ply else "The move", fontsize="medium")
        axes.set(
            xlim=(0, 1.4 * max(1, *map(max, scores))), xticks=[], xlabel="mean score" if ply else "score"
        )
        axes.tick_params(left=False)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none"}):  # text stays text
        figure.savefig(path)
