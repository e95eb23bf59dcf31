"""A set of tiles, and how its tiles are spelled.

Inside the arena every tile is one character, and a blank on the board is that character in lower case. A tile
of several letters borrows a character from an alphabet that no set may use. `written` gives the form for
bots, people and files, where such a tile stands in brackets, and `read` takes that form back.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

BLANK = "?"
MAX_LETTERS = 32
MAX_BLANKS = 4
OWN_SET = "custom"  # any user's set. Its file's name may change during a contest
BORROWED = "".join(map(chr, range(0x10400, 0x10400 + MAX_LETTERS)))  # Deseret's capitals


class Tile(NamedTuple):
    name: str  # in upper case, without brackets
    copies: int
    value: int


@dataclass(frozen=True)
class TileSet:
    name: str
    tiles: tuple[Tile, ...]  # those with a letter, in the alphabet's order. A bag is drawn from in this order
    blanks: int

    @cached_property
    def letters(self) -> str:
        """The character of each of the `tiles`."""
        spare = iter(BORROWED)
        return "".join(tile.name if len(tile.name) == 1 else next(spare) for tile in self.tiles)

    @cached_property
    def counts(self) -> dict[str, int]:
        return {letter: tile.copies for letter, tile in zip(self.letters, self.tiles, strict=True)}

    @cached_property
    def values(self) -> dict[str, int]:
        return {letter: tile.value for letter, tile in zip(self.letters, self.tiles, strict=True)}

    @cached_property
    def bag(self) -> str:
        """Without the blanks."""
        return "".join(letter * count for letter, count in self.counts.items())

    def written(self, text: str) -> str:
        """Any text that holds tiles, such as a word, a board or a whole message."""
        return text.translate(self._forms) if self._forms else text

    def read(self, text: str) -> str:
        """The reverse of `written`. Brackets around anything else are left as they are."""
        if not self._forms:
            return text
        return re.sub(r"\[[^][]+\]", lambda found: self._characters.get(found[0], found[0]), text)

    @cached_property
    def _characters(self) -> dict[str, str]:
        named = zip(self.letters, self.tiles, strict=True)
        upper = {f"[{tile.name}]": letter for letter, tile in named if len(tile.name) > 1}
        return upper | {form.lower(): letter.lower() for form, letter in upper.items()}

    @cached_property
    def _forms(self) -> dict[int, str]:
        return {ord(letter): form for form, letter in self._characters.items()}
