"""A word list as a game uses it."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from arena.games.words.house_rules import USUAL, HouseRules
from arena.model.equipment import Equipment
from arena.text import plural


class Lexicon(Equipment):
    """Words with one character for each tile, and the rules that they are played by.

    Two lists with the same words have the same digest.
    """

    kind = "word list"
    file_name = "words.txt"
    leaves: Path | None = None  # the file that it was added with, for analysis. Games never depend on it

    def __init__(self, name: str, words: Iterable[str], rules: HouseRules = USUAL) -> None:
        self.name = name
        self.rules = rules
        self.words = frozenset(words)

    @classmethod
    def from_text(cls, name: str, text: bytes, rules: HouseRules = USUAL) -> "Lexicon":
        """The reverse of `text`."""
        lexicon = cls(name, rules.tiles.read(text.decode()).split(), rules)
        lexicon.text = text
        return lexicon

    @cached_property
    def text(self) -> bytes:
        """The file that bots are given: sorted, one word a line."""
        return self.rules.tiles.written("".join(f"{word}\n" for word in sorted(self.words))).encode()

    @property
    def label(self) -> dict[str, Any]:
        return super().label | self.rules.to_json()

    @property
    def summary(self) -> str:
        return "; ".join([plural(len(self.words), "word"), *self.rules.changes])

    @cached_property
    def by_letters(self) -> dict[str, str]:
        """From sorted letters to the first word in the alphabet that they spell."""
        return {"".join(sorted(word)): word for word in sorted(self.words, reverse=True)}

    def __reduce__(self) -> tuple[object, ...]:
        """The text is far quicker to pickle than the set."""
        return Lexicon.from_text, (self.name, self.text, self.rules)
