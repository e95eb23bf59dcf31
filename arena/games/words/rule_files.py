"""A user's own tile set and board, as files."""

import csv
import re
import unicodedata
from pathlib import Path
from typing import NoReturn

from arena.errors import ArenaError
from arena.games.words.shipped_rules import TILE_SETS
from arena.games.words.tile_set import BLANK, BORROWED, MAX_BLANKS, MAX_LETTERS, OWN_SET, Tile, TileSet
from arena.reading import values
from arena.reading.files import KB, decode, read_limited, shown
from arena.reading.suggest import quoted
from arena.text import plural

MAX_BYTES = 64 * KB
MAX_TILES = 250
MAX_VALUE = 100
MAX_TILE_LETTERS = 4
SIDES = range(7, 22, 2)

_HEADINGS = {
    "letter": "letter|tile|char|symbol",
    "count": "count|cop(y|ies)|number|quantity|qty|amount|freq|distribution|tiles",
    "value": "value|point|pts|score|worth",
}


def read_tiles(path: Path) -> TileSet:
    lines = [(number, line) for number, line in _lines(path) if re.search(r'[^\s,;|"-]', line)]
    delimiter = max(",;\t|", key=lambda sign: sum(sign in line for _, line in lines))
    rows = [(number, _cells(line.lstrip(f"{delimiter} "), delimiter)) for number, line in lines]
    rows = [(number, cells) for number, cells in rows if not re.fullmatch("(?i)total:?|sum:?", cells[0])]
    places = [0, 1, 2]
    while rows and _is_heading(rows[0][1]):  # or a title above it
        number, cells = rows.pop(0)
        places = _columns(path, number, cells) if rows and not _is_heading(rows[0][1]) else places
    if all(cells[1:] and cells[0].lower() == cells[1].lower() for _, cells in rows):
        places = [0, 2, 3]  # MAGPIE and wolges give the lower case second
    tiles: dict[str, Tile] = {}
    for number, cells in rows:
        try:
            if len(cells) <= max(places):
                raise ValueError(f"{quoted(' '.join(cells))} needs a letter, a count and a value: `A,9,1`.")
            tile = _tile(*(cells[place] for place in places))
            _check_room(tile, tiles)
        except ValueError as error:
            _refuse(path, number, str(error))
        tiles[tile.name] = tile
    blanks = tiles.pop(BLANK).copies if BLANK in tiles else 0
    if not any(tile.copies for tile in tiles.values()):
        raise ArenaError(f"{shown(path)} has no tile with a letter. Each line gives one, as in `A,9,1`.")
    lettered = tuple(tiles.values())
    same = (each for each in TILE_SETS.values() if (each.tiles, each.blanks) == (lettered, blanks))
    return next(same, TileSet(OWN_SET, lettered, blanks))


def tiles_text(tiles: TileSet) -> str:
    rows = [("letter", "count", "value"), *tiles.tiles, (BLANK, tiles.blanks, 0)]
    return "".join(f"{letter},{count},{value}\n" for letter, count, value in rows)


def read_board(path: Path) -> tuple[str, ...]:
    lines = _lines(path)
    # A spreadsheet parts the squares, and may leave the plain ones empty.
    delimiter = next(
        (sign for sign in ",;\t" if lines and all(line.count(sign) > 5 for _, line in lines)), None
    )
    rows = {number: row for number, line in lines if (row := _squares(line, delimiter))}
    if not rows:
        raise ArenaError(f"{shown(path)} is empty. A board has a line for each row, such as `T..d..T`.")
    for number, row in rows.items():
        if stray := re.search("[^.dtqDTQ]", row):
            _refuse(
                path,
                number,
                f"{quoted(stray[0])} is no square. Write `.` for a plain one, d, t or q for a letter's"
                " premium, and D, T or Q for a word's.",
            )
    side = max(lengths := list(map(len, rows.values())), key=lengths.count)
    for number, row in rows.items():
        if len(row) != side:
            _refuse(path, number, f"this row has {plural(len(row), 'square')}, and others have {side}.")
    if len(rows) != side or side not in SIDES:
        _refuse(
            path,
            max(rows),
            f"the board has {plural(len(rows), 'row')} of {side}. It must be square, with an odd side"
            f" of {SIDES[0]} to {SIDES[-1]}, since play starts at its centre.",
        )
    return tuple(rows.values())


def _lines(path: Path) -> list[tuple[int, str]]:
    """With their numbers. Excel may open a CSV with `sep=;`."""
    text = unicodedata.normalize("NFC", decode(read_limited(path, MAX_BYTES), path).text)
    lines = (re.sub(r"(^|\s)(#|//|```).*|[\ufeff\u200b\x1a]", "", line) for line in text.splitlines())
    numbered = enumerate(lines, 1)
    return [
        (number, line) for number, line in numbered if line.strip(" \xa0") and not line.startswith("sep=")
    ]


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter not in line:
        return line.split()
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _is_heading(cells: list[str]) -> bool:
    numbers = sum(bool(re.fullmatch(r"[-+.\d]+", cell)) for cell in cells)
    return (not numbers and len(cells[0]) != 1) or (numbers < 2 and len(cells[0].strip("[]")) > len("blank"))


def _columns(path: Path, number: int, headings: list[str]) -> list[int]:
    """Headings in another language leave the columns in the usual order."""
    if len(list(filter(None, headings))) < len(_HEADINGS):
        return [0, 1, 2]
    places: dict[str, int] = {}
    for place, heading in enumerate(headings):
        fitting = (name for name, pattern in _HEADINGS.items() if re.search(pattern, heading.lower()))
        if name := next((name for name in fitting if name not in places), None):
            places[name] = place
    if len(places) == len(_HEADINGS):
        return [places[name] for name in _HEADINGS]
    if any(places.get(name, place) != place for place, name in enumerate(_HEADINGS)):
        _refuse(path, number, "the columns must be `letter,count,value`, or have those headings.")
    return [0, 1, 2]


def _tile(letter: str, count: str, value: str) -> Tile:
    if letter.lower() in (BLANK, "blank"):
        blank = Tile(BLANK, _number("the count of blanks", count, MAX_BLANKS), 0)
        _number("a blank's value", value or "0", 0)
        return blank
    name = letter.removeprefix("[").removesuffix("]")
    if not re.fullmatch(rf"[^\W\d_](·?[^\W\d_]){{0,{MAX_TILE_LETTERS - 1}}}", name):
        raise ValueError(
            f"{quoted(letter)} is no tile. Write 1 to {MAX_TILE_LETTERS} letters, or `{BLANK}` for the blank."
            + " If that is not what you typed, save the file in UTF-8." * (not letter.isascii())
        )
    for each in name.replace("·", ""):
        upper, lower = each.upper(), each.upper().lower()
        if len(lower) != 1 or lower == upper or lower.upper() != upper or upper >= BORROWED[0]:
            raise ValueError(
                f"{quoted(each)} cannot be on a tile: a letter needs a capital and a lower case of one"
                " character each, since a blank is written in lower case."
            )
    name = name.upper()
    copies = _number(f"the count of {name}", count, MAX_TILES)
    return Tile(name, copies, _number(f"the value of {name}", value, MAX_VALUE))


def _number(what: str, typed: str, most: int) -> int:
    try:
        return values.whole(0, most)(typed)
    except ValueError:
        wanted = f"a whole number from 0 to {most}" if most else "0"
        raise ValueError(f"{what} must be {wanted}, not {quoted(typed)}.") from None


def _check_room(tile: Tile, others: dict[str, Tile]) -> None:
    if tile.name in others:
        raise ValueError(f"{quoted(tile.name)} is listed twice.")
    if len({*others, tile.name} - {BLANK}) > MAX_LETTERS:
        raise ValueError(f"more than the limit of {MAX_LETTERS} letters.")
    if sum(other.copies for other in others.values()) + tile.copies > MAX_TILES:
        raise ValueError(f"more than the limit of {MAX_TILES} tiles in all.")


def _squares(line: str, delimiter: str | None) -> str:
    line = line.replace("…", "...").replace('"', "")  # a word processor joins three dots
    return "".join(cell.strip() or "." for cell in line.split(delimiter))


def _refuse(path: Path, number: int, problem: str) -> NoReturn:
    raise ArenaError(f"{shown(path)}:{number}: {problem}")
