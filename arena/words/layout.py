"""Finds the words among a list's titles, comments, numbers, quotes and definitions.

A line alone is ambiguous: `ice cream` may be a phrase, a title, or a word and its definition.
So each is judged against the lines around it, and every guess is reported.
"""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from arena.errors import ArenaError
from arena.reading.files import shown
from arena.reading.suggest import quoted
from arena.text import plural
from arena.words.lines import cells, split
from arena.words.titles import COLUMN_NAMES, count_titles, mostly_sorted

MAX_ENTRIES = 2_000_000
_SAMPLE = 1000

_PHRASE_END = re.compile(r"( [^\W\d][\w'’.-]*){1,2}")
_SEPARATORS = str.maketrans(',;|"', "    ")
# A spreadsheet's cell with a line break in it.
_LONG_CELL = re.compile(r'(?<=[\t,;])"(?:[^"\n]|""){0,500}+\n(?:[^"]|""){0,500}+"(?=[\t,;\n]|$)')


@dataclass(slots=True)
class Entries:
    words: list[str]  # as spelled in the file
    remarks: list[str] = field(default_factory=list)


def read_entries(text: str, path: Path) -> Entries:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    _check_count(text.count("\n"), path)
    if (words := _from_json(text, path)) is not None:
        return Entries(words)

    if '"' in text:
        text = _LONG_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
    # Joined files have byte-order marks in the middle, and DOS files end in Ctrl-Z.
    stripped = (line.strip().strip("\ufeff\u200b\x1a") for line in text.split("\n"))
    lines = [line for line in stripped if line.strip(",;") and not line.startswith(("#", "//"))]
    _refuse_hunspell(lines[:_SAMPLE], path)

    count = count_titles(lines[:_SAMPLE], _set_apart(text))
    titles, body = lines[:count], lines[count:]
    remarks = [f"skipped {plural(count, 'title line')} ({quoted(titles[0])})"] if titles else []
    if _is_running_text(body):
        words = _all_words(body, MAX_ENTRIES + 1)
        _check_count(len(words), path)
        return Entries(words, remarks)
    if column := _word_column(titles, body[:_SAMPLE]):
        body = [row[column] for row in map(cells, body) if len(row) > column]
        remarks.append(f"read column {column + 1}")
    return _first_words(body, remarks)


def _check_count(count: int, path: Path) -> None:
    if count > MAX_ENTRIES:
        raise ArenaError(f"{shown(path)} has more than the limit of {MAX_ENTRIES:,} lines or entries")


def _from_json(text: str, path: Path) -> list[str] | None:
    """The strings of an array, or the keys of an object."""
    if not re.match(r"\s*+[\[{]", text):
        return None
    _check_count(text.count(","), path)
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(found, dict) and len(found) == 1 and isinstance(inner := next(iter(found.values())), list):
        found = inner
    words = (item.get("word") if isinstance(item, dict) else item for item in found)
    return [word for word in words if isinstance(word, str)]


def _refuse_hunspell(sample: list[str], path: Path) -> None:
    flagged = sum(bool(re.match(r"[^\s/]++/\w", line)) for line in sample)
    counted = bool(sample) and sample[0].isdigit()
    if (counted and (flagged or ".dic" in path.suffixes)) or flagged * 3 > len(sample):
        raise ArenaError(
            f"{shown(path)} is a Hunspell dictionary. It holds stems without their inflections (CAT, but"
            " not CATS). Expand it first: unmunch NAME.dic NAME.aff > words.txt"
        )


def _set_apart(text: str) -> int:
    """The number of lines in a short opening paragraph, if all the rest is one block."""
    opening, *others = re.split(r"\n\s*\n", text[: 10 * _SAMPLE].strip())
    count = sum(not line.startswith(("#", "//")) for line in opening.split("\n"))
    return count if len(others) == 1 and count <= 3 else 0


def _is_running_text(lines: list[str]) -> bool:
    """Whether there are several words to a line: all on one line, or in alphabetical order across lines."""
    first = [line[: 20 * _SAMPLE] for line in lines[:50]]
    sample = _all_words(first, _SAMPLE)
    if len(sample) < 3 * len(first) or sum(map(str.isalpha, sample)) < 0.7 * len(sample):
        return False
    return len(lines) == 1 or mostly_sorted(sample)


def _all_words(lines: list[str], most: int) -> list[str]:
    return " ".join(lines).translate(_SEPARATORS).split(maxsplit=most)[:most]


def _word_column(titles: list[str], sample: list[str]) -> int:
    """The column headed `word`. Failing that, the first one of single words, if the lines start otherwise."""
    headings = [cell.lower() for cell in cells(titles[-1])] if titles else []
    if named := [index for index, heading in enumerate(headings) if heading in COLUMN_NAMES]:
        return named[0]
    rows = [cells(line) for line in sample]
    if sum(len(row) > 1 and " " in row[0] for row in rows) * 2 <= len(rows):
        return 0
    for column in range(1, min(map(len, rows))):
        if sum(row[column].isalpha() for row in rows) > 0.9 * len(rows):
            # Parts of speech are single words too, but they repeat.
            return column if len({row[column] for row in rows}) > 0.9 * len(rows) else 0
    return 0


def _first_words(lines: list[str], remarks: list[str]) -> Entries:
    pairs = [split(line) for line in lines]
    annotated = sum(bool(rest) for _, rest in pairs) * 2 > len(pairs)
    words, beside = [], 0
    for word, rest in pairs:
        is_phrase = bool(rest) and not annotated and _PHRASE_END.fullmatch(rest)
        words.append(word + rest if is_phrase else word)
        beside += bool(rest) and not is_phrase
    if beside:
        remarks = [*remarks, f"read only the first word on {plural(beside, 'line')}"]
    return Entries(words, remarks)
