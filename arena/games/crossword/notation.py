"""Reads a move as bots and people write it. Whether it fits the board is for the rules to say."""

import re
import unicodedata
from string import ascii_uppercase
from typing import NamedTuple

from arena.games.crossword.board import Board
from arena.games.crossword.moves import COLUMNS, PASS, Exchange, IllegalMove, Pass, Reason
from arena.games.crossword.tiles import BLANK, RACK_SIZE, as_rack
from arena.text import printable, shorten


class Placement(NamedTuple):
    """A play as it was written."""

    row: int
    column: int
    across: bool
    letters: str  # without brackets; may have `.`
    said_old: str  # the same, with `.` for the letters in brackets too


def parse_move(text: str, board: Board) -> Placement | Exchange | Pass:
    """A tile of several letters may be in either of its forms. The board gives only the rules."""
    fields, grid = text.split(), board.grid
    first = fields[0].upper() if fields else ""
    if len(fields) == 2:
        if square := grid.coordinates.get(first):
            word = fields[1]
            plain = grid.letters.issuperset(word)
            return Placement(*square, word, word) if plain else Placement(*square, *_marked(word, board))
        if first == "EXCHANGE":
            return _exchange(fields[1], board)
        if re.fullmatch(r"[A-Z]\d{1,3}|\d{1,3}[A-Z]", first):
            extent = f"columns are A to {COLUMNS[grid.side - 1]}, and rows 1 to {grid.side}"
            raise IllegalMove(Reason.OFF_THE_BOARD, f"there is no square {first}: {extent}")
    if first == "PASS" and len(fields) == 1:
        return PASS
    found = f"{_quoted(text.strip())} is not a move" if fields else "the move is missing"
    across, down = grid.openings
    forms = f"{across} WORD (across), {down} WORD (down), exchange ABC or pass"
    raise IllegalMove(Reason.UNREADABLE, f"{found}: write {forms}")


def _marked(typed: str, board: Board) -> tuple[str, str]:
    """Square brackets hold a tile if they can. Otherwise they mark old letters, as round ones do."""
    word, known = _tiles(typed, board), board.grid.letters | {"."}
    letters = said_old = ""
    for part in re.findall(r"\([^()]+\)|\[[^][]+\]|.", word):
        is_old = len(part) > 1
        if not known.issuperset(inside := part[1:-1] if is_old else part):
            advice = "write a blank as its letter in lower case" if part == BLANK else _alphabet(board)
            raise IllegalMove(Reason.UNREADABLE, f"{_quoted(typed)} has {_quoted(part[0])}: {advice}")
        letters += inside
        said_old += "." * len(inside) if is_old else inside
    return letters, said_old


def _alphabet(board: Board) -> str:
    letters = board.rules.tiles.letters
    listed = "A to Z" if letters == ascii_uppercase else board.rules.tiles.written(" ".join(letters))
    return f"a word is made of {listed}"


def _exchange(typed: str, board: Board) -> Exchange:
    tiles = _tiles(typed, board)
    if len(tiles) > RACK_SIZE or not board.grid.letters.issuperset(tiles.replace(BLANK, "")):
        raise IllegalMove(
            Reason.UNREADABLE,
            f"cannot exchange {_quoted(typed)}: name 1 to {RACK_SIZE} tiles, with ? for a blank",
        )
    return Exchange(as_rack(tiles.upper()))


def _tiles(typed: str, board: Board) -> str:
    return board.rules.tiles.read(unicodedata.normalize("NFC", typed))


def _quoted(text: str) -> str:
    return f"'{printable(shorten(text, 40))}'"
