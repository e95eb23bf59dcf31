"""The three kinds of move, and the ways in which one can be illegal. `str` of a move is its notation,
once `TileSet.written` has spelled out the tiles of several letters.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from arena.games.crossword.tiles import RACK_SIZE, as_tiles

COLUMNS = "ABCDEFGHIJKLMNOPQRSTU"


@dataclass(slots=True)
class Play:
    """Tiles put on the board. Rows and columns count from 0, and give the word's first letter."""

    row: int
    column: int
    across: bool
    word: str  # spelled whole, with blanks in lower case
    placed: str  # the word, with `.` for each letter that was on the board already
    score: int

    @property
    def square(self) -> str:
        return coordinate(self.row, self.column, self.across)

    @property
    def tiles(self) -> str:
        """What it takes from the rack, in the order of the word."""
        return as_tiles(self.placed)

    @property
    def is_bingo(self) -> bool:
        return len(self.placed) - self.placed.count(".") == RACK_SIZE

    def squares(self) -> list[tuple[int, int, str]]:
        """The row, column and letter of each new tile."""
        down, right = (0, 1) if self.across else (1, 0)
        return [
            (self.row + down * index, self.column + right * index, letter)
            for index, letter in enumerate(self.placed)
            if letter != "."
        ]

    def __str__(self) -> str:
        return f"{self.square} {self.word}"


@dataclass(frozen=True, slots=True)
class Exchange:
    tiles: str  # sorted
    score = 0

    def __str__(self) -> str:
        return f"exchange {self.tiles}"


@dataclass(frozen=True, slots=True)
class Pass:
    tiles = ""
    score = 0

    def __str__(self) -> str:
        return "pass"


PASS = Pass()
Move = Play | Exchange | Pass


class Turn(NamedTuple):
    seat: int
    rack: str  # before the move
    move: Move  # what counted

    @property
    def score(self) -> int:
        return self.move.score


def coordinate(row: int, column: int, across: bool) -> str:
    return f"{row + 1}{COLUMNS[column]}" if across else f"{COLUMNS[column]}{row + 1}"


class Reason(Enum):
    UNREADABLE = auto()
    OFF_THE_BOARD = auto()
    SQUARE_TAKEN = auto()
    SQUARE_EMPTY = auto()
    NOT_WHOLE = auto()
    NO_TILE = auto()
    ONE_LETTER = auto()
    MISSES_CENTRE = auto()
    NOT_TOUCHING = auto()
    NOT_ON_RACK = auto()
    NOT_A_WORD = auto()
    BAG_TOO_LOW = auto()


class IllegalMove(ValueError):
    """The message is one printable line that names the word, the square or the tile."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason
