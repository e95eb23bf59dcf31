"""Finds the words among a list's titles, comments, numbers, quotes and definitions.

A line alone is ambiguous: `ice cream` may be a phrase, a title, or a word and its definition.
So each is judged against the lines around it, and every guess is reported.
"""

import json
import re
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from arena.errors import ArenaError
from arena.reading.files import shown
from arena.reading.suggest import quoted
from arena.text import plural

MAX_ENTRIES = 2_000_000
_MAX_TITLE_LINES = 10
_SAMPLE = 1000

_LINE = re.compile(
    r"""
    [\s,;|]* (?:[-*•]\s+)?                          # empty columns, a bullet
    (?:"?\d[\d.,]*"? (?:[.):]?[\s,;|]+ | [.)]) )*+   # ranks and counts before the word
    (?: ["“„«] (?P<double>[^"“”»]*) ["”“»]
      | ['‘] (?P<single>[^\s,;]+) ['’] (?=$|[\s,;:|])
      | (?P<bare>[^\s,;:|(\[=]+) )
    (?P<rest>.*)
    """,
    re.VERBOSE,
)
_PHRASE_END = re.compile(r"( [^\W\d][\w'’.-]*){1,2}")
_COLUMN_NAMES = {"word", "words", "wordlist", "entry", "term", "lemma", "headword", "spelling"}
_DELIMITER = re.compile(r"\s*[\t,;|]\s*")


@dataclass(slots=True)
class Entries:
    words: list[str]  # as spelled in the file
    remarks: list[str] = field(default_factory=list)


def read_entries(text: str, path: Path) -> Entries:
    if max(map(text.count, "\n\r")) > MAX_ENTRIES:
        raise ArenaError(f"{shown(path)} has more than the limit of {MAX_ENTRIES:,} lines")
    if (words := _from_json(text)) is not None:
        entries = Entries(words)
    else:
        # Joined files have byte-order marks in the middle, and DOS files end in Ctrl-Z.
        stripped = (line.strip().strip("\ufeff\u200b\x1a") for line in text.splitlines())
        lines = [line for line in stripped if line.strip(",;") and not line.startswith(("#", "//"))]
        _refuse_hunspell(lines, path)
        entries = _from_lines(lines)
    if len(entries.words) > MAX_ENTRIES:
        raise ArenaError(f"{shown(path)} has more than the limit of {MAX_ENTRIES:,} entries")
    return entries


def _from_json(text: str) -> list[str] | None:
    """The strings of an array, or the keys of an object."""
    if not text.lstrip().startswith(("[", "{")):
        return None
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(found, dict) and len(found) == 1 and isinstance(inner := next(iter(found.values())), list):
        found = inner
    return [word for word in found if isinstance(word, str)]


def _refuse_hunspell(lines: list[str], path: Path) -> None:
    sample = lines[:_SAMPLE]
    flagged = sum(bool(re.match(r"[^\s/]+/\w", line)) for line in sample)
    counted = bool(lines) and lines[0].isdigit()
    if (counted and (flagged or ".dic" in path.suffixes)) or flagged * 3 > len(sample):
        raise ArenaError(
            f"{shown(path)} is a Hunspell dictionary. It holds stems without their inflections (CAT, but"
            " not CATS). Expand it first: unmunch NAME.dic NAME.aff > words.txt"
        )


def _from_lines(lines: list[str]) -> Entries:
    count = _count_titles(lines)
    titles, body = lines[:count], lines[count:]
    remarks = [f"skipped {plural(count, 'title line')} ({quoted(titles[0])})"] if titles else []
    if titles and (column := _word_column(titles[-1])):
        body = [cells[column] for line in body if len(cells := _DELIMITER.split(line)) > column]
    if (words := _running_text(body)) is not None:
        return Entries(words, remarks)

    pairs = [_split(line) for line in body]
    annotated = sum(bool(rest) for _, rest in pairs) * 2 > len(pairs)
    words, beside = [], 0
    for word, rest in pairs:
        is_phrase = bool(rest) and not annotated and _PHRASE_END.fullmatch(rest)
        words.append(word + rest if is_phrase else word)
        beside += bool(rest) and not is_phrase
    if beside:
        remarks.append(f"read only the first word on {plural(beside, 'line')}")
    return Entries(words, remarks)


def _split(line: str) -> tuple[str, str]:
    """The line's word, and what follows it."""
    if line.isalpha() or not (match := _LINE.match(line)):
        return line, ""
    word = match["double"] or match["single"] or match["bare"] or line
    return word.strip(), match["rest"].partition(" #")[0].rstrip(",; \t")


def _shape(line: str) -> tuple[bool, bool, bool, str]:
    """What the lines of one list have in common: letter case, numbering, and what follows the word."""
    word, rest = _split(line)
    after = "0" if rest.lstrip(' \t,;|:"')[:1].isdigit() else ""
    return word.islower(), word.isupper(), line.lstrip('"')[:1].isdigit(), rest[:1] + after


def _count_titles(lines: list[str]) -> int:
    """How many of the first lines are unlike the list below them."""
    shapes = [_shape(line) for line in lines[:_SAMPLE]]
    if len(shapes) < 2:
        return 0
    usual = max(reversed(shapes), key=shapes.count)
    count = 0
    for line, shape in zip(lines[:_MAX_TITLE_LINES], shapes, strict=False):
        if _names_columns(line, lines[count + 1 : _SAMPLE]):
            return count + 1
        if shape == usual:
            break
        count += 1
    # Odd entries may open a list too: `Aachen` in lower case, or the only word with a definition.
    while count and not _reads_as_title(lines[count - 1], shapes[count - 1], usual):
        count -= 1
    return count


def _reads_as_title(
    line: str, shape: tuple[bool, bool, bool, str], usual: tuple[bool, bool, bool, str]
) -> bool:
    word, rest = _split(line)
    if not any(map(str.isalpha, word)):
        return True
    if rest:
        return (
            rest[0] in " :" and not rest.lstrip().startswith(("(", "-")) if shape[:3] == usual[:3] else True
        )
    return bool(usual[3]) if shape[:2] == usual[:2] else usual[1] and word.istitle()


def _names_columns(line: str, below: list[str]) -> bool:
    cells = [cell.strip('"') for cell in _DELIMITER.split(line)]
    if not below or not any(cell.lower() in _COLUMN_NAMES for cell in cells):
        return False
    if len(cells) > 1:
        return all(re.fullmatch(r"[\w#]*( \w+)?", cell) and not cell.isdigit() for cell in cells)
    # WORD is itself a word, so it is a heading only if it stands out by case or by order.
    words = [_split(entry)[0].lower() for entry in below]
    return _shape(line) != _shape(below[0]) or (_mostly_sorted(words) and cells[0].lower() > words[0])


def _word_column(heading: str) -> int:
    cells = [cell.strip('"').lower() for cell in _DELIMITER.split(heading)]
    return next((index for index, cell in enumerate(cells) if cell in _COLUMN_NAMES), 0)


def _running_text(lines: list[str]) -> list[str] | None:
    """Every word, if there are several to a line: all on one line, or in alphabetical order across lines."""

    def words(some: list[str]) -> list[str]:
        found = re.finditer(r'[^\s,;|"]+', " ".join(some))
        return [match[0] for match, _ in zip(found, range(MAX_ENTRIES + 1), strict=False)]

    sample = words(lines[:50])[:_SAMPLE]
    if len(sample) < 3 * len(lines[:50]) or sum(map(str.isalpha, sample)) < 0.9 * len(sample):
        return None
    return words(lines) if len(lines) == 1 or _mostly_sorted([word.lower() for word in sample]) else None


def _mostly_sorted(words: list[str]) -> bool:
    return sum(first > second for first, second in pairwise(words)) <= len(words) // 10
