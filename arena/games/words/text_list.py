"""Finds the words in a list that is saved as lines or as a table, by the rules in word-lists.md."""

import re
from typing import NoReturn

from arena.errors import ArenaError
from arena.games.words.beside import other_words, sorted_letters_first
from arena.games.words.lines import SAMPLE, every_word, split
from arena.games.words.listing import MAX_ENTRIES, Listing
from arena.games.words.table import Table
from arena.games.words.titles import WORD_HEADINGS, count_titles, find_headings, mostly_sorted
from arena.reading.files import shown
from arena.reading.suggest import quoted
from arena.text import plural

# Excel may open a CSV with `sep=;`.
_COMMENTS = ("#", "//", "sep=")
# A spreadsheet's cell with a line break in it.
_LONG_CELL = re.compile(r'(?<![^\t,;\n])"(?:[^"\n]|""){0,9999}+\n(?:[^"]|""){0,9999}+"(?=[\t,;\n]|$)')
_STEM_AND_FLAGS = re.compile(r"[^\s/,;|]++/\w[^\s/]*+(\s|$)")


def text_words(listing: Listing) -> list[str]:
    lines = _lines(listing.text)
    _refuse_hunspell(lines[:SAMPLE], listing)
    column = (listing.layout.column or "").strip().lower()
    numbered = re.fullmatch(r"([1-9][0-9]{0,5})(-?)", column)
    heading = None if numbered or column in ("", "all") else column

    headed = find_headings(lines[:SAMPLE], heading)
    count = count_titles(lines[:SAMPLE], _set_apart(listing.text)) if headed is None else headed + 1
    if count:
        listing.remarks.append(f"skipped {plural(count, 'title line')} ({quoted(lines[0].strip())})")
    headings, body = "" if headed is None else lines[headed], lines[count:]
    table = Table.of([headings] if headings else body[:SAMPLE])

    if column == "all":
        return _every_word(body, listing)
    if numbered and numbered[2]:
        return _every_word([" ".join(table.cells(line)[int(numbered[1]) - 1 :]) for line in body], listing)
    place = int(numbered[1]) - 1 if numbered else _headed_column(headings, heading, table, listing)
    if place is None:
        return _unheaded_words(body, table, listing)
    return _column(body, table, place, listing)


def _lines(text: str) -> list[str]:
    if '"' in text:
        text = _LONG_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
    if text.lstrip().startswith("[") and text.rstrip().endswith("]") and text.count("[") == 1:
        text = text.strip()[1:-1]
    # Joined files have byte-order marks in the middle, and DOS files end in Ctrl-Z.
    # A leading tab stays, since it may end an empty cell.
    stripped = (line.strip("\ufeff\u200b\x1a").rstrip().lstrip(" \xa0") for line in text.split("\n"))
    return [line for line in stripped if line.strip(',;"\t') and not line.lstrip().startswith(_COMMENTS)]


def _refuse_hunspell(sample: list[str], listing: Listing) -> None:
    flagged = sum(bool(_STEM_AND_FLAGS.match(line)) for line in sample)
    counted = bool(sample) and sample[0].isdigit()
    if (counted and (flagged or ".dic" in listing.path.suffixes)) or flagged * 3 > len(sample):
        raise ArenaError(
            f"{shown(listing.path)} is a Hunspell dictionary. It holds stems without their inflections"
            " (CAT, but not CATS). Expand it first: unmunch NAME.dic NAME.aff > words.txt"
        )


def _set_apart(text: str) -> int:
    """The number of lines in a short opening paragraph, if all the rest is one block."""
    opening, *others = re.split(r"\n[\s,;]*\n", text[: 10 * SAMPLE].strip())
    count = len(_lines(opening))
    return count if len(others) == 1 and count <= 3 else 0


def _headed_column(headings: str, wanted: str | None, table: Table, listing: Listing) -> int | None:
    names = [name.lower() for name in table.cells(headings)]
    if wanted and wanted not in names:
        raise ArenaError(
            f"{shown(listing.path)} has no column headed {quoted(wanted)}. Give a heading from its first"
            f" lines, a number from 1 as in {listing.layout.setting('column', 2)}, or `all`."
        )
    places = [place for place, name in enumerate(names) if name == (wanted or "word")]
    places = places or [place for place, name in enumerate(names) if name in WORD_HEADINGS]
    if len(places) > 1:
        _ask(listing, headings, table, places)
    return places[0] if places else None


def _unheaded_words(lines: list[str], table: Table, listing: Listing) -> list[str]:
    sample = lines[:SAMPLE]
    if doubt := sorted_letters_first([split(line) for line in sample]):
        _ask_about(listing, lines[doubt.line], table, doubt.other)
    if _is_running_text(sample):
        cells = [cell.strip() for cell in re.split(r"[\t,;|\n]", "\n".join(lines), maxsplit=MAX_ENTRIES)]
        if sum(" " in cell for cell in cells) * 2 >= len(cells):
            return _every_word(lines, listing)
        listing.check_count(len(cells))
        return [cell.strip("\"'“”") for cell in cells if cell]
    if places := _columns_after_phrases(sample, table):
        if len(places) > 1:
            _ask(listing, lines[0], table, places)
        return _column(lines, table, places[0], listing)
    return _first_words(lines, lines, table, listing)


def _is_running_text(lines: list[str]) -> bool:
    """Whether the words are all on one line, or three or more to a line and in alphabetical order."""
    words = every_word(" ".join(line[: 20 * SAMPLE] for line in lines[:50]))
    if len(words) < max(2, 3 * len(lines[:50]) - 2) or sum(map(str.isalpha, words)) < 0.7 * len(words):
        return False
    return len(lines) == 1 or (len(every_word(lines[0], 3)) >= 3 and mostly_sorted(words[:SAMPLE]))


def _every_word(lines: list[str], listing: Listing) -> list[str]:
    words = every_word(" ".join(line.partition(" #")[0] for line in lines), MAX_ENTRIES)
    listing.check_count(len(words))
    return words


def _columns_after_phrases(sample: list[str], table: Table) -> list[int]:
    """The columns of single words that do not repeat, in a table that starts with a column of phrases."""
    rows = [table.cells(line) for line in sample] if table.delimiter else []
    firsts = (split(row[0]) for row in rows if row)
    if sum(bool(first.rest) and not first.is_annotated for first in firsts) * 2 <= len(rows):
        return []
    columns = enumerate(zip(*rows, strict=False))
    return [place for place, cells in columns if len(set(filter(str.isalpha, cells))) > 0.9 * len(rows)]


def _column(lines: list[str], table: Table, place: int, listing: Listing) -> list[str]:
    filled, cells, lacking = [], [], []
    for line in lines:
        if cell := "".join(table.cells(line)[place : place + 1]):
            filled.append(line)
            cells.append(cell)
        else:
            lacking.append(line.strip())
    if not listing.layout.column and (stray := next(filter(str.isalpha, lacking), None)):
        listing.ask(
            _position(listing, stray), "column", {str(place + 1): "that column alone", "all": "every word"}
        )
    listing.remarks += [f"read column {place + 1}"] * (place > 0)
    if lacking:
        listing.remarks.append(
            f"skipped {plural(len(lacking), 'line')} with nothing there ({quoted(lacking[0])})"
        )
    return _first_words(cells, filled, table, listing)


def _first_words(texts: list[str], lines: list[str], table: Table, listing: Listing) -> list[str]:
    """`texts` are the `lines` themselves, or one cell of each."""
    parts = [split(text) for text in texts]
    mostly_bare = sum(bool(part.rest) for part in parts) * 2 <= len(parts)
    if not listing.layout.column and (doubt := other_words(parts, listing.longest, mostly_bare)):
        _ask_about(listing, lines[doubt.line], table, doubt.other)
    words, cut = [], 0
    for part in parts:
        is_phrase = bool(part.rest) and mostly_bare and part.is_phrase
        words.append(part.word + part.rest if is_phrase else part.word)
        cut += bool(part.rest) and not is_phrase
    if cut:
        listing.remarks.append(f"read only the first word on {plural(cut, 'line')}")
    return words


def _ask_about(listing: Listing, line: str, table: Table, other: str) -> NoReturn:
    wanted = {split(line).word, other}
    cells = enumerate(table.cells(line))
    _ask(listing, line, table, [place for place, cell in cells if wanted & {*every_word(cell)}][:2])


def _ask(listing: Listing, line: str, table: Table, places: list[int]) -> NoReturn:
    cells = table.cells(line)
    readings = {str(place + 1): quoted(cells[place]) for place in places}
    if len(places) > 1 and len(every_word(" ".join(cells[places[1] :]))) > 1:
        readings[f"{places[1] + 1}-"] = "every word from there on"
    listing.ask(_position(listing, line), "column", readings | {"all": "every word on a line"})


def _position(listing: Listing, line: str) -> int:
    """Where the line starts. One with a cell over several lines is found by its start."""
    for pattern in (re.escape(line.strip()) + r"\W*$", re.escape(line.strip().partition('"')[0]) + '"'):
        if found := re.search(rf"(?m)^[^\w\n#]*+{pattern}|^{pattern}", listing.text):
            return found.start()
    return 0
