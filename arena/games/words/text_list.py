"""Finds the words in a list that is saved as lines or as a table, by the conventions in word-lists.md."""

import re
from typing import NoReturn

from arena.errors import ArenaError
from arena.games.words.lines import SAMPLE, cells_of, delimiter_of, every_word, mostly_sorted, split
from arena.games.words.listing import MAX_ENTRIES, Listing
from arena.games.words.notes import other_words, sorted_letters_first
from arena.games.words.titles import WORD_HEADINGS, count_titles, find_headings
from arena.reading.files import shown
from arena.reading.suggest import quoted
from arena.text import plural

_COMMENTS = ("#", "//", "sep=")  # Excel may open a CSV with `sep=;`
_CELL_OF_LINES = re.compile(r'(?<![^\t,;\n])"(?:[^"\n]|""){0,9999}+\n(?:[^"]|""){0,9999}+"(?=[\t,;\n]|$)')


def text_words(listing: Listing) -> list[str]:
    lines = _lines(listing.text)
    _refuse_hunspell(lines[:SAMPLE], len(lines), listing)
    column = (listing.layout.column or "").strip().lower()
    numbered = re.fullmatch(r"([1-9][0-9]{0,5})(-?)", column)
    heading = None if numbered or column in ("", "all") else column
    headed = find_headings(lines[:SAMPLE], heading)
    count = count_titles(lines[:SAMPLE], _set_apart(listing.text)) if headed is None else headed + 1
    if count:
        listing.remarks.append(f"skipped {plural(count, 'title line')} ({quoted(lines[0].strip())})")
    headings, body = "" if headed is None else lines[headed], lines[count:]
    delimiter = delimiter_of([headings] if headings else body[:SAMPLE])

    if column == "all":
        return _every_word(body)
    if numbered and numbered[2]:
        return _every_word([" ".join(cells_of(line, delimiter)[int(numbered[1]) - 1 :]) for line in body])
    if numbered:
        return _first_words(body, delimiter, int(numbered[1]) - 1, listing)
    return _by_convention(body, delimiter, headings, heading, listing)


def _by_convention(
    body: list[str], delimiter: str | None, headings: str, heading: str | None, listing: Listing
) -> list[str]:
    """A heading, or else running text, or else the one column after phrases, or else the first word."""
    names = cells_of(headings.lower(), delimiter)
    if heading and heading not in names:
        raise ArenaError(
            f"{shown(listing.path)} has no column headed {quoted(heading)}. Give a heading from its first"
            f" lines, a number from 1 as in {listing.layout.setting('column', 2)}, or `all`."
        )
    places = [place for place, name in enumerate(names) if name == (heading or "word")]
    places = places or [place for place, name in enumerate(names) if name in WORD_HEADINGS]
    if not places:
        if (keyed := sorted_letters_first(list(map(split, body[:SAMPLE])))) is not None:
            _ask(listing, body[keyed], delimiter)
        if running := _running_text(body):
            return running
        places, headings = _columns_after_phrases(body[:SAMPLE], delimiter), ""
    if len(places) > 1:
        _ask(listing, headings or body[0], delimiter)
    return _first_words(body, delimiter, places[0] if places else None, listing)


def _lines(text: str) -> list[str]:
    text = _CELL_OF_LINES.sub(lambda cell: cell[0].replace("\n", " "), text) if '"' in text else text
    if text.lstrip().startswith("[") and text.rstrip().endswith("]") and text.count("[") == 1:
        text = text.strip()[1:-1]
    # Joined files have byte-order marks in the middle. A leading tab stays, since it may end an empty cell.
    stripped = (line.strip("\ufeff\u200b\x1a").rstrip().lstrip(" \xa0") for line in text.split("\n"))
    return [line for line in stripped if line.strip(',;"\t') and not line.lstrip().startswith(_COMMENTS)]


def _refuse_hunspell(sample: list[str], lines: int, listing: Listing) -> None:
    flagged = sum(bool(re.match(r"[^\s/,;|]++/\w[^\s/]*+(\s|$)", line)) for line in sample)
    counted = bool(sample) and sample[0].isdecimal() and int(sample[0][:9]) * 10 >= lines
    if (counted and (flagged or ".dic" in listing.path.suffixes)) or flagged * 3 > len(sample):
        raise ArenaError(
            f"{shown(listing.path)} is a Hunspell dictionary. It holds stems without their inflections"
            " (CAT, but not CATS). Expand it first: unmunch NAME.dic NAME.aff > words.txt"
        )


def _set_apart(text: str) -> int:
    """The number of lines in a short opening paragraph, if all the rest is one block."""
    opening, *others = re.split(r"\n[\s,;]*\n", text[: 10 * SAMPLE].strip())
    return count if len(others) == 1 and (count := len(_lines(opening))) <= 3 else 0


def _every_word(lines: list[str]) -> list[str]:
    return every_word(" ".join(line.partition(" #")[0] for line in lines), MAX_ENTRIES)


def _running_text(lines: list[str]) -> list[str]:
    """All the words, if they are on one line, or three or more to a line and in alphabetical order."""
    words = every_word(" ".join(line[: 20 * SAMPLE] for line in lines[:50]))
    if len(words) < max(2, 3 * len(lines[:50]) - 2) or sum(map(str.isalpha, words)) < 0.7 * len(words):
        return []
    if lines[1:] and (len(every_word(lines[0], 3)) < 3 or not mostly_sorted(words[:SAMPLE])):
        return []
    cells = [cell.strip() for cell in re.split(r"[\t,;|\n]", "\n".join(lines), maxsplit=MAX_ENTRIES)]
    spaced = sum(" " in cell for cell in cells) * 2 >= len(cells)
    return _every_word(lines) if spaced else [cell.strip("\"'“”") for cell in cells if cell]


def _columns_after_phrases(sample: list[str], delimiter: str | None) -> list[int]:
    """The columns of single words that do not repeat, in a table that starts with a column of phrases."""
    rows = [cells_of(line, delimiter) for line in sample] if delimiter else []
    if sum(split(row[0]).is_plain for row in rows if row) * 2 <= len(rows):
        return []
    columns = enumerate(zip(*rows, strict=False))
    return [place for place, cells in columns if len(set(filter(str.isalpha, cells))) > 0.9 * len(rows)]


def _first_words(lines: list[str], delimiter: str | None, place: int | None, listing: Listing) -> list[str]:
    """Of each line, or of its cell at this place."""
    cells, guessed = lines, not listing.layout.column
    if place is not None:
        cells = ["".join(cells_of(line, delimiter)[place : place + 1]) for line in lines]
        listing.remarks += [f"read column {place + 1}"] * (place > 0)
        if lacking := [line.strip() for line, cell in zip(lines, cells, strict=True) if not cell]:
            if guessed and (stray := next(filter(str.isalpha, lacking), None)):
                listing.ask(stray, "column", {str(place + 1): "that column alone", "all": "every word"})
            listing.remarks.append(f"skipped {plural(len(lacking), 'line')} with nothing there")
    if not any(split(cell).rest for cell in cells if not cell.isalpha()):  # as the longest lists are
        return [cell if cell.isalpha() else split(cell).word for cell in cells if cell]
    parts = [split(cell) for cell in cells if cell]
    mostly_bare = sum(bool(part.rest) for part in parts) * 2 <= len(parts)
    if guessed and (doubt := other_words(parts, listing.longest, mostly_bare)) is not None:
        _ask(listing, [line for line, cell in zip(lines, cells, strict=True) if cell][doubt], delimiter)
    if cut := sum(bool(part.rest) and not (mostly_bare and part.is_phrase) for part in parts):
        listing.remarks.append(f"read only the first word on {plural(cut, 'line')}")
    return ["".join(part) if part.rest and mostly_bare and part.is_phrase else part.word for part in parts]


def _ask(listing: Listing, line: str, delimiter: str | None) -> NoReturn:
    cells = [
        (place, cell)
        for place, cell in enumerate(cells_of(line, delimiter), 1)
        if re.search(r"[^\W\d]", cell)
    ]
    readings = {str(place): quoted(cell) for place, cell in cells[:3]}
    if len(every_word(" ".join(cell for _, cell in cells[1:]))) > 1:
        readings[f"{cells[1][0]}-"] = "every word from there on"
    listing.ask(line.strip(), "column", readings | {"all": "every word on a line"})
