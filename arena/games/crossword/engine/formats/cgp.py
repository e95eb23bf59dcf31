"""CGP, a position on one line: the rows, the racks, the scores, the scoreless turns, and then `name value;`s.

15/15/15/15/15/15/15/7SNOOKER1/15/15/15/15/15/15/15 AADIIOU/ 0/82 0 lex NWL23;
"""

import re
from pathlib import Path

from arena.errors import ArenaError
from arena.games.crossword.board import Board
from arena.games.crossword.engine.formats.racks import alphabet, other_tiles, read_rack, read_tiles
from arena.games.crossword.engine.formats.variants import Variant
from arena.games.crossword.engine.position import Position, check_position
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.shipped_rules import BOARDS
from arena.reading.files import MB, decode, read_limited, shown
from arena.reading.suggest import quoted
from arena.text import plural

LARGEST_FILE = 64 * MB
_GAP = re.compile(r"\d{1,3}", re.ASCII)
_LABEL = re.compile(r"""^[\s"']*(cgp(:|\s)[\s"']*)?""", re.IGNORECASE)
_OPERATIONS = {
    "lex": "wordlist",
    "l1": "wordlist",  # the mover's, where MAGPIE's players have one each
    "bdn": "board",
    "ld": "tiles",
    "var": "game",
    "bb": "bonus",
    "mcnz": "scoreless turns",
}
_BOARD_NAMES = {BOARDS["super"]: "SuperCrosswordGame"}


def cgp_variant(text: str, place: str) -> Variant:
    """MAGPIE writes the operations as `-name value`."""
    fields, variant = _fields(text, place), Variant(place)
    if fields[0].count("/") + 1 == len(BOARDS["super"]):
        variant.hear("board", "super", place)
    for operation in re.split(r";|(?:^|\s)-(?=[a-z])", "".join(fields[4:])):
        name, value = (*operation.split(maxsplit=1), "", "")[:2]
        if name.lower() in _OPERATIONS:
            variant.hear(_OPERATIONS[name.lower()], value, place)
    return variant


def read_cgp(text: str, place: str, rules: HouseRules) -> Position:
    """The second rack is what the mover knows of the rival's."""
    fields = _fields(text, place)
    board, racks, scores = _board(fields[0], place, rules), fields[1].split("/"), fields[2].split("/")
    if len(racks) != 2:
        raise ArenaError(f"{place}: {quoted(fields[1])} is not two racks, as in AEINRST/ or AEINRST/DEOU")
    if len(scores) != 2 or not all(re.fullmatch(r"[-+]?[0-9]{1,6}", score) for score in scores):
        raise ArenaError(f"{place}: {quoted(fields[2])} is not two scores, as in 120/98")
    if not re.fullmatch(r"[0-9]{1,6}", fields[3]):
        raise ArenaError(f"{place}: {quoted(fields[3])} is not a number of turns with no tile placed")
    rack, rival = (read_rack(rack, place, rules) for rack in racks)
    position = Position(board, rack, (int(scores[0]), int(scores[1])), int(fields[3]), rival)
    check_position(position, place)
    return position


def cgp_lines(path: Path) -> dict[str, str]:
    """By their places. Empty lines, and those that begin with #, are skipped."""
    lines = decode(read_limited(path, LARGEST_FILE), path).text.splitlines()
    name = shown(path)
    places = {f"{name}, line {number}": line.strip() for number, line in enumerate(lines, start=1)}
    positions = {place: line for place, line in places.items() if line and line[0] != "#"}
    if not positions:
        raise ArenaError(f"{name} has no position. It takes one in CGP on each line.")
    return positions


def write_cgp(position: Position, wordlist: str | None = None) -> str:
    board = re.sub(r"\.+", lambda gap: str(len(gap[0])), str(position.board))
    racks = f"{position.rack}/{position.unseen if position.is_endgame else position.rival}"
    rules = position.rules
    said = {
        "lex": wordlist,
        "bdn": rules.board != USUAL.board and _BOARD_NAMES.get(rules.board, "custom"),
        "ld": (rules.tiles, rules.board) != (USUAL.tiles, USUAL.board) and rules.tiles.name,
        "bb": rules.bonus != USUAL.bonus and str(rules.bonus),
    }
    said["ld"] = "english_super" if said["ld"] == "super" else said["ld"]
    operations = "".join(f" {name} {value};" for name, value in said.items() if value)
    scores = f"{position.totals[0]}/{position.totals[1]}"
    return f"{rules.tiles.written(f'{board} {racks}')} {scores} {position.scoreless}{operations}"


def _fields(text: str, place: str) -> list[str]:
    fields = _LABEL.sub("", text).strip().rstrip("\"'").split(maxsplit=4)
    if len(fields) < 4:
        raise ArenaError(
            f"{place}: a CGP position has four fields (the board, the racks, the scores and the turns in a "
            f"row with no tile placed), and this has {len(fields)}"
        )
    return fields


def _board(typed: str, place: str, rules: HouseRules) -> Board:
    text, letters, side = read_tiles(typed, rules.tiles), rules.tiles.letters, len(rules.board)
    if odd := re.search(rf"\[[^][]*\]|[^{letters}{letters.lower()}0-9/]", text):
        raise ArenaError(
            f"{place}: the board has {quoted(odd[0])}. Its rows have the letters {alphabet(rules.tiles)}, in "
            f"lower case for blanks, and numbers for empty squares.{other_tiles(odd[0])}"
        )
    if (rows := text.count("/") + 1) != side:
        raise ArenaError(f"{place}: the board has {plural(rows, 'row')}, not {side}")
    for number, row in enumerate(text.split("/"), start=1):
        if len(row) > 2 * side:
            raise ArenaError(f"{place}: row {number} of the board has more than {side} squares")
    squares = _GAP.sub(lambda gap: "." * int(gap[0]), text)
    for number, row in enumerate(squares.split("/"), start=1):
        if len(row) != side:
            raise ArenaError(
                f"{place}: row {number} of the board has {plural(len(row), 'square')}, not {side}"
            )
    return Board(squares, rules)
