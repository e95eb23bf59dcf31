"""The board and its premium squares.

A square is the number `row * 16 + column`. A `/` ends each row and fills a sixteenth, so a walk off any
side meets one (at the top, by a negative index), and the squares joined are the protocol's form.
"""

from arena.games.crossword.moves import COLUMNS, Play

SIZE = 15
ACROSS, DOWN = 1, SIZE + 1  # the step from a square to the next
CENTRE = 7 * DOWN + 7
EMPTY = "/".join(["." * SIZE] * SIZE)

_EIGHTH = {"T": "A1 H1", "D": "B2 C3 D4 E5 H8", "t": "F2 F6", "d": "D1 G3 H4 G7"}


def _premiums() -> str:
    squares = list(EMPTY)
    for premium, names in _EIGHTH.items():
        for name in names.split():
            near, far = int(name[1]) - 1, COLUMNS.index(name[0])
            for one in (near, SIZE - 1 - near):
                for other in (far, SIZE - 1 - far):
                    squares[one * DOWN + other] = squares[other * DOWN + one] = premium
    return "".join(squares)


# `d` and `t` double and triple a letter, `D` and `T` a word. The rows are joined by `/`.
PREMIUMS = _premiums()
LETTER_FACTORS = [{"d": 2, "t": 3}.get(premium, 1) for premium in PREMIUMS]
WORD_FACTORS = [{"D": 2, "T": 3}.get(premium, 1) for premium in PREMIUMS]


def square_name(square: int) -> str:
    return f"{COLUMNS[square % DOWN]}{square // DOWN + 1}"


class Board:
    """Made from, and written as, 15 rows joined by `/`: `.` is an empty square and lower case a blank."""

    __slots__ = ("is_empty", "squares")

    def __init__(self, text: str = EMPTY) -> None:
        self.squares = list(text + "/" * (DOWN + 1))
        self.is_empty = text == EMPTY

    def __str__(self) -> str:
        return "".join(self.squares)[: len(EMPTY)]

    @property
    def rows(self) -> list[str]:
        return str(self).split("/")

    def copy(self) -> "Board":
        return Board(str(self))

    def place(self, play: Play) -> None:
        start, step = play.row * DOWN + play.column, ACROSS if play.across else DOWN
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
