"""CGP, a position on one line: the rows, the racks, the scores, the scoreless turns, and then `name value;`s.

15/15/15/15/15/15/15/7SNOOKER1/15/15/15/15/15/15/15 AADIIOU/ 0/82 0 lex NWL23;
"""

import re
from pathlib import Path
from typing import NamedTuple

from arena.errors import ArenaError
from arena.games.crossword.board import SIZE, Board
from arena.games.crossword.engine.formats.racks import read_rack
from arena.games.crossword.engine.formats.variants import ListName, check_variant, read_list_name
from arena.games.crossword.engine.position import Position, check_position
from arena.reading.files import MB, decode, read_limited, shown
from arena.reading.suggest import quoted
from arena.text import plural

LARGEST_FILE = 64 * MB
_GAP = re.compile(r"\d{1,3}", re.ASCII)
_LABEL = re.compile(r"""^[\s"']*(cgp(:|\s)[\s"']*)?""", re.IGNORECASE)
_OPERATIONS = {"bdn": "board", "ld": "tiles", "var": "game", "bb": "bonus", "mcnz": "scoreless turns"}


class Cgp(NamedTuple):
    position: Position
    wordlist: ListName | None


def read_cgp(text: str, place: str) -> Cgp:
    """The second rack is what the mover knows of the rival's."""
    fields = _LABEL.sub("", text).strip().rstrip("\"'").split(maxsplit=4)
    if len(fields) < 4:
        raise ArenaError(
            f"{place}: a CGP position has four fields (the board, the racks, the scores and the turns in a "
            f"row with no tile placed), and this has {len(fields)}"
        )
    wordlist = _operations("".join(fields[4:]), place)  # first, since other tiles explain other faults
    board, racks, scores = _board(fields[0], place), fields[1].split("/"), fields[2].split("/")
    if len(racks) != 2:
        raise ArenaError(f"{place}: {quoted(fields[1])} is not two racks, as in AEINRST/ or AEINRST/DEOU")
    if len(scores) != 2 or not all(re.fullmatch(r"[-+]?[0-9]{1,6}", score) for score in scores):
        raise ArenaError(f"{place}: {quoted(fields[2])} is not two scores, as in 120/98")
    if not re.fullmatch(r"[0-9]{1,6}", fields[3]):
        raise ArenaError(f"{place}: {quoted(fields[3])} is not a number of turns with no tile placed")
    rack, rival = (read_rack(rack, place) for rack in racks)
    position = Position(board, rack, (int(scores[0]), int(scores[1])), int(fields[3]), rival)
    check_position(position, place)
    return Cgp(position, wordlist)


def read_cgp_file(path: Path) -> dict[str, Cgp]:
    """By their places. Empty lines, and those that begin with #, are skipped."""
    lines = decode(read_limited(path, LARGEST_FILE), path).text.splitlines()
    name = shown(path)
    places = {f"{name}, line {number}": line.strip() for number, line in enumerate(lines, start=1)}
    positions = {place: read_cgp(line, place) for place, line in places.items() if line and line[0] != "#"}
    if not positions:
        raise ArenaError(f"{name} has no position. It takes one in CGP on each line.")
    return positions


def write_cgp(position: Position, wordlist: str | None = None) -> str:
    board = re.sub(r"\.+", lambda gap: str(len(gap[0])), str(position.board))
    racks = f"{position.rack}/{position.unseen if position.is_endgame else position.rival}"
    lex = f" lex {wordlist};" if wordlist else ""
    return f"{board} {racks} {position.totals[0]}/{position.totals[1]} {position.scoreless}{lex}"


def _operations(text: str, place: str) -> ListName | None:
    """Checks the rules, and returns the word list. MAGPIE writes them as `-name value`."""
    wordlist = None
    for operation in re.split(r";|(?:^|\s)-(?=[a-z])", text):
        name, value = (*operation.split(maxsplit=1), "", "")[:2]
        if name.lower() == "lex":
            wordlist = read_list_name(value, place)
        elif name.lower() in _OPERATIONS:
            check_variant(_OPERATIONS[name.lower()], value, place)
    return wordlist


def _board(text: str, place: str) -> Board:
    if odd := re.search(r"[^A-Za-z0-9/]", text):
        raise ArenaError(
            f"{place}: the board has {quoted(odd[0])}. Its rows have letters from A to Z, in lower case for "
            "blanks, and numbers for empty squares."
        )
    if (rows := text.count("/") + 1) != SIZE:
        raise ArenaError(f"{place}: the board has {plural(rows, 'row')}, not {SIZE}")
    for number, row in enumerate(text.split("/"), start=1):
        if len(row) > 2 * SIZE:
            raise ArenaError(f"{place}: row {number} of the board has more than {SIZE} squares")
    squares = _GAP.sub(lambda gap: "." * int(gap[0]), text)
    for number, row in enumerate(squares.split("/"), start=1):
        if len(row) != SIZE:
            raise ArenaError(
                f"{place}: row {number} of the board has {plural(len(row), 'square')}, not {SIZE}"
            )
    return Board(squares)
