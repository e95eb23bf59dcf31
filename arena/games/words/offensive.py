"""The words that the arena never offers of its own accord. They are as legal to play as any other."""

import os
from functools import cache

from arena.paths import shipped


def is_offensive(word: str) -> bool:
    """Whatever picks a word to show, such as a hint, a better move or a highlight, asks this first."""
    return word.upper() in _listed()


def masked(word: str) -> str:
    """For a figure that rests on this very word, so that no other can take its place."""
    return "*" * len(word) if is_offensive(word) else word


@cache
def _listed() -> frozenset[str]:
    if os.environ.get("ARENA_OFFENSIVE_WORDS") == "show":
        return frozenset()
    return frozenset((shipped("wordlists") / "offensive.txt").read_text("ascii").split())
