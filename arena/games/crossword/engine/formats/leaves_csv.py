"""Leaves as `leave,value` lines."""

import re
from collections.abc import Iterator
from pathlib import Path

from arena.errors import ArenaError
from arena.games.crossword.engine.codes import rack_code
from arena.games.crossword.engine.core.racks import UNIT, rank_of
from arena.games.crossword.engine.files import LeaveValues
from arena.games.crossword.engine.leaves import SIZES, Leaves
from arena.reading.files import shown
from arena.reading.suggest import quoted

LARGEST_VALUE = 50_000

# A decimal comma goes with quotes, or with a separator that is not a comma.
_ROW = re.compile(
    r"""[\s,;|]* "?\s*(?P<leave>[A-Za-z?]+)\s*"? (?:\s*(?P<comma>,)|\s*[;|]|\s) \s*(?P<quote>")?\s*
    (?P<value>[-+−]?(?=[.,]?[0-9])[0-9]*(?:(?(quote)[.,]|(?(comma)\.|[.,]))[0-9]*)?(?:[Ee][-+]?[0-9]+)?)
    \s*"?[\s,;|]*""",
    re.VERBOSE,
)
_NOTHING = re.compile(r'[\s,;|"]*(0(\.0*)?[\s"]*)?|\s*#.*')  # such as the row of the empty leave
_HEADING = re.compile(r'[\s,;|"]*(leaves?|racks?|tiles)\b\D*|sep=.', re.IGNORECASE)
_LONGEST_LINE = 200


def read_leaves(text: str, path: Path) -> Leaves:
    values, lines = LeaveValues(), text.splitlines()
    listed: dict[int, int] = {}  # the line of each rank
    # Whatever stands above a heading is a title.
    start = next((number for number, line in enumerate(lines[:10], 1) if _HEADING.fullmatch(line)), 0)
    if any(map(_row, lines[:start])):
        start = 0
    for number, line in enumerate(lines[start:], start + 1):
        if not (row := _row(line)):
            if _NOTHING.fullmatch(line) or _HEADING.fullmatch(line):
                continue
            problem = f"{quoted(line.strip())} is not a leave and its value, such as `?ER,31.5`"
            raise ArenaError(f"{shown(path)}, line {number}: {problem}")
        leave, value = row["leave"].upper(), float(row["value"].replace(",", ".").replace("−", "-"))
        if len(leave) > SIZES[-1]:
            problem = f"{quoted(leave)} has {len(leave)} tiles, and a leave has at most {SIZES[-1]}"
        elif abs(value) > LARGEST_VALUE:
            problem = f"{row['value']} is past the limit of {LARGEST_VALUE:,} points either way"
        elif (rank := rank_of(rack_code(leave))) in listed and values[rank] != round(value * UNIT):
            problem = f"the leave {leave} has another value on line {listed[rank]}"
        else:
            values[rank], listed[rank] = round(value * UNIT), number
            continue
        raise ArenaError(f"{shown(path)}, line {number}: {problem}")
    if not text.strip():
        raise ArenaError(f"{shown(path)} is empty. It needs a line for each leave, such as `?ER,31.5`")
    return Leaves(values, listed=True)


def _row(line: str) -> re.Match[str] | None:
    return _ROW.fullmatch(line) if len(line) <= _LONGEST_LINE else None


def leaves_lines(leaves: Leaves) -> Iterator[str]:
    """With no heading, which the game's other programs would refuse."""
    return (f"{leave},{value:.10g}\n" for of_size in leaves.by_size() for leave, value in of_size)
