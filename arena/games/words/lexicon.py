"""A word list as a game uses it."""

from collections.abc import Iterable
from functools import cached_property

from arena.model.equipment import Equipment
from arena.text import plural


class Lexicon(Equipment):
    """Words of A to Z. Two lists with the same words have the same digest."""

    kind = "word list"
    file_name = "words.txt"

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

    @property
    def summary(self) -> str:
        return plural(len(self.words), "word")

    @cached_property
    def by_letters(self) -> dict[str, str]:
        """From sorted letters to the first word in the alphabet that they spell."""
        return {"".join(sorted(word)): word for word in sorted(self.words, reverse=True)}

    def __reduce__(self) -> tuple[object, ...]:
        """The text is far quicker to pickle than the set."""
        return Lexicon.from_text, (self.name, self.text)
