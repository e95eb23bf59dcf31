"""A word list as the game uses it."""

import hashlib
from collections.abc import Iterable
from functools import cached_property
from itertools import combinations

from arena.game.tiles import word_score


class Lexicon:
    """Words of A to Z with at most seven letters. Two lists with the same words have the same digest."""

    def __init__(self, name: str, words: Iterable[str]) -> None:
        self.name = name
        self.words = frozenset(words)

    @classmethod
    def from_text(cls, name: str, text: bytes) -> "Lexicon":
        """The reverse of `text`."""
        lexicon = cls(name, text.decode().split())
        lexicon.text = text
        return lexicon

    @cached_property
    def text(self) -> bytes:
        """The file that bots are given: sorted, one word a line."""
        return "".join(f"{word}\n" for word in sorted(self.words)).encode()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text).hexdigest()

    def best_word(self, rack: str) -> str | None:
        """The highest-scoring word in the rack; among equals, the first in the alphabet."""
        letters = sorted(rack)
        subsets = ("".join(some) for size in range(len(letters)) for some in combinations(letters, size + 1))
        found = filter(None, map(self._by_letters.get, subsets))
        return min(found, key=lambda word: (-word_score(word), word), default=None)

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        return {"".join(sorted(word)): word for word in sorted(self.words, reverse=True)}
