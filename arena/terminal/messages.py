"""Progress and warnings, which go to stderr."""

import sys

from arena.text import printable


def tell_user(message: str) -> None:
    print(printable(message, keep_lines=True), file=sys.stderr, flush=True)
