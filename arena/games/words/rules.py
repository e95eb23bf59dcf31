"""What a game asks of a word list, and what a user may say about the file."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

RACK_SIZE = 7


@dataclass(frozen=True, slots=True)
class WordRules:
    shortest: int
    longest: int  # on a board, the standard one
    folder: str  # of the game's shipped lists, for `shipped()`
    remark: Callable[[Collection[str]], str | None] = lambda _: None  # on the words of a user's list

    @property
    def on_board(self) -> bool:
        """Only there can a word be longer than a rack."""
        return self.longest > RACK_SIZE


@dataclass(frozen=True, slots=True)
class Layout:
    """Where the words stand, in a file that has more than one reading."""

    column: str | None = None  # a number from 1, a heading, or `all`
    key: str | None = None  # in JSON
    on_command_line: bool = False

    def setting(self, name: str, value: object) -> str:
        return self.typed(f"wordlist_{name}", value)

    def typed(self, key: str, value: object) -> str:
        """As the user would write it."""
        return f"`--{key.replace('_', '-')} {value}`" if self.on_command_line else f"`{key}: {value}`"
