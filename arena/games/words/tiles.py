"""The 98 English Scrabble tiles that bear a letter."""

from string import ascii_uppercase

LETTERS = ascii_uppercase
_COUNTS = (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)
_VALUES = (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)

COUNTS = dict(zip(LETTERS, _COUNTS, strict=True))
VALUES = dict(zip(LETTERS, _VALUES, strict=True))
BAG = "".join(letter * count for letter, count in COUNTS.items())
