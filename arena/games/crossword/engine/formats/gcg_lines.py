"""The lines of a GCG file, as John Chew's description has them and as Quackle, Woogles and others write them.

#player1 ann Ann Example            a pragma. A note may go on over lines of plain text.
>ann: EKNOORS 8H SNOOKER +82 82     an event: nickname, rack, what happened, points, total
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from arena.errors import ArenaError
from arena.reading.suggest import quoted

_LONGEST_EVENT = 1000


class Kind(Enum):
    PLAY = auto()
    WITHDRAWAL = auto()
    EXCHANGE = auto()  # or a pass, which exchanges nothing
    ADJUSTMENT = auto()  # a challenge bonus or a time penalty
    TILES_LEFT = auto()


class Pragma(NamedTuple):
    line: int
    name: str
    value: str


class Event(NamedTuple):
    line: int
    nickname: str
    rack: str  # as far as it is known
    kind: Kind
    detail: str
    points: int
    total: int


_KINDS = {
    Kind.PLAY: r"(?:[0-9]{1,2}[A-Za-z]|[A-Za-z][0-9]{1,2})\s+[^\s+-]+",
    Kind.WITHDRAWAL: r"--",
    Kind.EXCHANGE: r"-[^\s+-]*",
    Kind.ADJUSTMENT: r"\((?i:challenge|time)\)",
    Kind.TILES_LEFT: r"\([^\s()]*\)",
}
_EVENT = re.compile(
    r">\s*(?P<nickname>.+?)\s*:\s*(?:(?P<rack>[^\s(]\S*)\s+)??"
    f"(?:{'|'.join(f'(?P<{kind.name}>{form})' for kind, form in _KINDS.items())})"
    r"\s+(?P<points>\+?-?[0-9]{1,6})\s+(?P<total>[-+]?[0-9]{1,6})(?:\s.*)?"
)
_FORMS = (
    "an event is `>nickname: RACK 8H WORD +score total`, or has -TILES, -, --, (challenge), (time) or (TILES)"
)


def gcg_lines(text: str, name: str) -> Iterator[Pragma | Event]:
    in_prose = False
    for number, line in enumerate(map(str.strip, re.split(r"\r*\n|\r", text)), start=1):
        if line.startswith("#"):
            pragma, value = (*line[1:].split(maxsplit=1), "", "")[:2]
            in_prose = pragma.lower() in ("note", "description", "title", "comment")
            yield Pragma(number, pragma.lower(), value)
        elif len(line) <= _LONGEST_EVENT and (event := _EVENT.fullmatch(line.replace("−", "-"))):
            in_prose = False
            kind = next(kind for kind in Kind if event[kind.name])
            # Some annotators mark the tiles that they did not see.
            rack = re.sub(r"[-_*]", "", event["rack"] or "")
            points, total = int(event["points"].removeprefix("+")), int(event["total"])
            yield Event(number, event["nickname"], rack, kind, event[kind.name], points, total)
        elif re.match(r">\S[^:]{0,60}:", line) or (line.startswith(">") and not in_prose):
            raise ArenaError(f"{name}, line {number}: cannot read {quoted(line)}: {_FORMS}")
        elif line and not in_prose:
            raise ArenaError(
                f"{name}, line {number}: {quoted(line)} is not GCG, whose lines begin with # or >"
            )
