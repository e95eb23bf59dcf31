"""The rules again, slow and obvious. It shares no code with the referee or the library."""

from itertools import combinations, product
from string import ascii_uppercase
from typing import NamedTuple

PREMIUMS = """
    T..d...T...d..T
    .D...t...t...D.
    ..D...d.d...D..
    d..D...d...D..d
    ....D.....D....
    .t...t...t...t.
    ..d...d.d...d..
    T..d...D...d..T
    ..d...d.d...d..
    .t...t...t...t.
    ....D.....D....
    d..D...d...D..d
    ..D...d.d...D..
    .D...t...t...D.
    T..d...T...d..T
""".split()  # noqa: SIM905
WORTH = {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
ACROSS, DOWN = (0, 1), (1, 0)


class Rules(NamedTuple):
    premiums: list
    values: dict
    bonus: int


ENGLISH = Rules(PREMIUMS, {letter: points for points, group in WORTH.items() for letter in group}, 50)


def worth(letters, rules=ENGLISH):
    return sum(rules.values.get(letter, 0) for letter in letters)


def squares_of(rows):
    return product(range(len(rows)), repeat=2)


def tiles_of(rows):
    return {(row, column): rows[row][column] for row, column in squares_of(rows) if rows[row][column] != "."}


def run(tiles, square, direction):
    """The squares of the unbroken line of tiles through this one."""
    (row, column), (down, right) = square, direction
    while (row - down, column - right) in tiles:
        row, column = row - down, column - right
    squares = []
    while (row, column) in tiles:
        squares.append((row, column))
        row, column = row + down, column + right
    return tuple(squares)


def result(old, new, words=None, rules=ENGLISH):
    """The notation and the score of adding the `new` tiles to the `old`, or None if that is illegal."""
    tiles, side = old | new, len(rules.premiums)
    if (
        not new
        or len(new) > 7
        or new.keys() & old.keys()
        or not all(0 <= n < side for square in new for n in square)
    ):
        return None
    runs = {(direction, run(tiles, square, direction)) for square in new for direction in (ACROSS, DOWN)}
    runs = sorted((direction, squares) for direction, squares in runs if len(squares) > 1)
    main = [(direction, squares) for direction, squares in runs if new.keys() <= set(squares)]
    is_anchored = (
        any(square in old for _, squares in runs for square in squares)
        if old
        else (side // 2, side // 2) in new
    )
    if not main or not is_anchored:
        return None
    score = rules.bonus if len(new) == 7 else 0
    for _, squares in runs:
        if words is not None and "".join(map(tiles.get, squares)).upper() not in words:
            return None
        premiums = [rules.premiums[row][column] if (row, column) in new else "." for row, column in squares]
        letters = zip(map(tiles.get, squares), premiums, strict=True)
        points = sum(
            worth(letter, rules) * {"d": 2, "t": 3, "q": 4}.get(premium, 1) for letter, premium in letters
        )
        score += points * 2 ** premiums.count("D") * 3 ** premiums.count("T") * 4 ** premiums.count("Q")
    direction, squares = main[0]
    row, column = str(squares[0][0] + 1), ascii_uppercase[squares[0][1]]
    return (
        f"{row + column if direction == ACROSS else column + row} {''.join(map(tiles.get, squares))}",
        score,
    )


def all_plays(old, rack, words, rules=ENGLISH):
    """Tries every word at every square, with the blanks in every place."""
    found, premiums = {}, rules.premiums
    is_mirrored = all(premiums[row][column] == premiums[column][row] for row, column in squares_of(premiums))
    directions = (ACROSS,) if is_mirrored and not old else (ACROSS, DOWN)
    for word, (row, column), (down, right) in product(words, squares_of(premiums), directions):
        laid = {(row + down * n, column + right * n): letter for n, letter in enumerate(word)}
        if any(old.get(square, letter).upper() != letter for square, letter in laid.items()):
            continue
        new = {square: letter for square, letter in laid.items() if square not in old}
        if sum(letter not in rack for letter in new.values()) > rack.count("?") or not result(
            old, new, words, rules
        ):
            continue
        for count in range(rack.count("?") + 1):
            for blanks in combinations(new, count):
                spelled = {square: new[square].lower() if square in blanks else new[square] for square in new}
                real = [letter for letter in spelled.values() if letter.isupper()]
                if all(real.count(letter) <= rack.count(letter) for letter in real):
                    found.update([result(old, spelled, words, rules)])
    return found
