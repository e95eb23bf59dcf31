"""Tables, intervals and plots, in one style."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from tabulate import tabulate

DOCS = Path(__file__).resolve().parent.parent / "docs"


def markdown(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return tabulate(rows, header, "github", disable_numparse=True)


def mean_and_error(values: Sequence[float], games: Sequence[int]) -> tuple[float, float]:
    """With half of a 95% interval. Values from one game are not independent, so each game is one sample."""
    mean = float(np.mean(values))
    by_game = np.bincount(np.unique(games, return_inverse=True)[1], np.asarray(values, float) - mean)
    return mean, 1.96 * float(np.sqrt(len(by_game)) * by_game.std(ddof=1)) / len(values)


def with_error(estimate: tuple[float, float], sign: str = "+", digits: int = 1) -> str:
    return f"{estimate[0]:{sign}z.{digits}f} ± {estimate[1]:.{digits}f}"


@contextmanager
def plot(name: str, panels: int = 1) -> Iterator[list]:
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    axes = list(figure.subplots(1, panels, squeeze=False)[0])
    for each in axes:
        each.spines[["top", "right"]].set_visible(False)
    yield axes
    figure.savefig(DOCS / "images" / f"strategy-{name}.png", dpi=100, metadata={"Software": None})
