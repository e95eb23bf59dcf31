"""Words for error messages: what was typed, and what was probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches

from arena.text import printable, shorten


def quoted(text: str) -> str:
    return f"`{printable(shorten(text, 60))}`"


def closest(text: str, options: Iterable[str]) -> str | None:
    by_folded = {option.casefold(): option for option in options}
    matches = get_close_matches(text[:200].casefold(), by_folded, n=1, cutoff=0.65)
    return by_folded[matches[0]] if matches else None


def suggestion(text: str, options: Iterable[str]) -> str:
    """A sentence that offers the nearest option, or all of them if none is near."""
    options = list(options)
    if near := closest(text, options):
        return f"Did you mean `{near}`?"
    return f"Choose from: {', '.join(options)}."
