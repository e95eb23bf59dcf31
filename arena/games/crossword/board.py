"""The board and its premium squares.

A square is the number `row * (side + 1) + column`. A `/` ends each row and fills one more, so a walk off any
side meets one (at the top, by a negative index), and the squares joined are the protocol's form.
"""

from copy import copy
from functools import cache

from arena.games.crossword.moves import COLUMNS, Play, coordinate
from arena.games.crossword.tiles import BLANK, tile_values
from arena.games.words.house_rules import USUAL, HouseRules

ACROSS = 1  # the step from a square to the next


class Grid:
    """What follows from the rules, worked out once for all their boards."""

    def __init__(self, rules: HouseRules) -> None:
        self.side = side = len(rules.board)
        self.down = side + 1  # the step from a square to the one below
        self.centre = side // 2 * (self.down + 1)
        self.openings = [coordinate(side // 2, side // 2, across) for across in (True, False)]
        self.empty = "/".join(["." * side] * side)
        self.premiums = "/".join(rules.board)
        self.letter_factors = [{"d": 2, "t": 3, "q": 4}.get(premium, 1) for premium in self.premiums]
        self.word_factors = [{"D": 2, "T": 3, "Q": 4}.get(premium, 1) for premium in self.premiums]
        self.values = tile_values(rules)
        self.letters = frozenset(self.values) - {BLANK}  # in both cases
        self.coordinates = {
            coordinate(row, column, across): (row, column, across)
            for row in range(side)
            for column in range(side)
            for across in (True, False)
        }

    def name(self, square: int) -> str:
        return f"{COLUMNS[square % self.down]}{square // self.down + 1}"


grid_of = cache(Grid)


class Board:
    """Made from, and written as, rows joined by `/`: `.` is an empty square and lower case a blank."""

    __slots__ = ("grid", "is_empty", "rules", "squares")

    def __init__(self, text: str = "", rules: HouseRules = USUAL) -> None:
        self.rules, self.grid = rules, grid_of(rules)
        text = text or self.grid.empty
        self.squares = list(text + "/" * (self.grid.down + 1))
        self.is_empty = text == self.grid.empty

    def __str__(self) -> str:
        return "".join(self.squares)[: len(self.grid.empty)]

    @property
    def rows(self) -> list[str]:
        return str(self).split("/")

    def copy(self) -> "Board":
        twin = copy(self)
        twin.squares = list(self.squares)
        return twin

    def place(self, play: Play) -> None:
        down = self.grid.down
        start, step = play.row * down + play.column, ACROSS if play.across else down
        self.squares[start : start + step * len(play.word) : step] = play.word
        self.is_empty = False

    def run(self, square: int, step: int, letters: str) -> tuple[int, str]:
        """The start and the spelling of the run of tiles that these letters would be part of."""
        squares, after = self.squares, square + step * len(letters)
        while squares[square - step] not in "./":
            square -= step
            letters = squares[square] + letters
        while squares[after] not in "./":
            letters += squares[after]
            after += step
        return square, letters
