"""Progress with the time left: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

LINE_EVERY = 10.0
_FORMAT = "{percentage:3.0f}% {bar} {n_fmt}/{total_fmt} games, {elapsed} gone, {remaining} left"


@contextmanager
def progress(games: int, played: int, unit: str = "games") -> Iterator[Callable[[int], object]]:
    """Yields a function to call with each number of newly finished games, or other units."""
    layout = _FORMAT.replace("games", unit)
    if sys.stderr.isatty():
        with tqdm(
            total=games, initial=played, bar_format=layout, smoothing=0, miniters=0, leave=False
        ) as bar:
            yield bar.update
        return
    started = shown = time.monotonic()
    done = played

    def advance(new: int) -> None:
        nonlocal done, shown
        done += new
        if (now := time.monotonic()) >= shown + LINE_EVERY or (new and done == games):
            shown = now
            line = layout.replace(" {bar}", "")
            print(
                tqdm.format_meter(done, games, now - started, bar_format=line, initial=played),
                file=sys.stderr,
            )

    yield advance


@contextmanager
def passing_bar(games: int) -> Iterator[Callable[[], object]]:
    """For reading games: shown only on a terminal, and only if it takes a while."""
    with tqdm(total=games, unit=" games", disable=None, leave=False, delay=0.5) as bar:
        yield bar.update
