"""Reads a move as bots and people write it. Whether it fits the board is for the rules to say."""

import re
from typing import NamedTuple

from arena.games.crossword.board import SIZE
from arena.games.crossword.moves import PASS, Exchange, IllegalMove, Pass, Reason, coordinate
from arena.games.crossword.tiles import RACK_SIZE, as_rack
from arena.text import printable, shorten

FORMS = "8H WORD (across), H8 WORD (down), exchange ABC or pass"

_SQUARES = {
    coordinate(row, column, across): (row, column, across)
    for row in range(SIZE)
    for column in range(SIZE)
    for across in (True, False)
}
_BRACKETS = re.compile(r"\([A-Za-z.]+\)|\[[A-Za-z.]+\]")


class Placement(NamedTuple):
    """A play as it was written."""

    row: int
    column: int
    across: bool
    letters: str  # without brackets; may have `.`
    said_old: str  # the same, with `.` for the letters in brackets too


def parse_move(text: str) -> Placement | Exchange | Pass:
    fields = text.split()
    first = fields[0].upper() if fields else ""
    if len(fields) == 2:
        if square := _SQUARES.get(first):
            word = fields[1]
            plain = word.isalpha() and word.isascii()
            return Placement(*square, word, word) if plain else Placement(*square, *_marked(word))
        if first == "EXCHANGE":
            return _exchange(fields[1])
        if re.fullmatch(r"[A-Z]\d{1,3}|\d{1,3}[A-Z]", first):
            raise IllegalMove(
                Reason.OFF_THE_BOARD, f"there is no square {first}: columns are A to O, and rows 1 to 15"
            )
    if first == "PASS" and len(fields) == 1:
        return PASS
    found = f"{_quoted(text.strip())} is not a move" if fields else "the move is missing"
    raise IllegalMove(Reason.UNREADABLE, f"{found}: write {FORMS}")


def _marked(word: str) -> tuple[str, str]:
    said_old = _BRACKETS.sub(lambda old: "." * (len(old[0]) - 2), word)
    if odd := re.search(r"[^A-Za-z.]", said_old):
        advice = "write a blank as its letter in lower case" if odd[0] == "?" else "a word is made of A to Z"
        raise IllegalMove(Reason.UNREADABLE, f"{_quoted(word)} has {_quoted(odd[0])}: {advice}")
    return _BRACKETS.sub(lambda old: old[0][1:-1], word), said_old


def _exchange(tiles: str) -> Exchange:
    if not re.fullmatch(rf"[A-Za-z?]{{1,{RACK_SIZE}}}", tiles):
        raise IllegalMove(
            Reason.UNREADABLE,
            f"cannot exchange {_quoted(tiles)}: name 1 to {RACK_SIZE} tiles, with ? for a blank",
        )
    return Exchange(as_rack(tiles.upper()))


def _quoted(text: str) -> str:
    return f"'{printable(shorten(text, 40))}'"
