"""The generator's working memory, and the moves that it finds."""

from ctypes import POINTER, c_int16, c_int64
from typing import Annotated

from arena.engines.native import I16, I32, I64, Array, Struct, struct
from arena.games.crossword.engine.core.board import LINES, SPAN_BITS
from arena.games.crossword.engine.core.parts import SHELF, Parts
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.core.spans import Survey
from arena.games.crossword.engine.core.widths import Equity, c_equity

# So many answers from the tables are waited for at once, since memory is slow but does many things together.
PROBES, DOUBTS = 12, 32


@struct
class Found(Struct):
    move: I64
    kept: I64  # a rack
    score: Equity
    leave: I32  # the value of what is kept


@struct
class Probe(Struct):
    """Some letters whose words are on their way from memory."""

    key: I64
    place: I64
    span: I16
    part: I16
    blanks: I32  # the letters of the part's blanks, packed as a rack is, but the highest first


@struct
class Finder(Struct):
    """The generator's working memory, and its answer."""

    parts: Parts
    survey: Survey
    best: Found
    floor: I64  # no move of less equity is wanted
    found: Annotated[Array[Found], POINTER(Found)]  # where all moves go
    count: I64  # goes on past `room`
    room: I64
    wants_all: I64
    probes: Annotated[Array[Probe], Probe * PROBES]
    waiting: I64  # probes
    doubts: Annotated[Array[int], c_int64 * (DOUBTS + SHELF)]  # letters that may spell nothing at all
    doubted: I64
    heads: Annotated[Array[int], c_int16 * 64]  # the first span of each band
    # By span: the most equity that it may have, and the next span of its band.
    bounds: Annotated[Array[int], c_equity * (LINES << SPAN_BITS)]
    links: Annotated[Array[int], c_int16 * (LINES << SPAN_BITS)]


def set_found(found: Found, move: int, kept: int, score: int, leave: int) -> None:
    found.move, found.kept, found.score, found.leave = move, kept, score, leave


def copy_found(found: Found, other: Found) -> None:
    set_found(found, other.move, other.kept, other.score, other.leave)


def equity_of(found: Found) -> int:
    return found.score * UNIT + found.leave


def offer(finder: Finder, move: int, score: int, part: int) -> None:
    parts = finder.parts
    leave, kept = parts.leave[part], parts.rack[parts.rest[part]]
    equity = score * UNIT + leave
    if finder.wants_all:
        if finder.count < finder.room:
            set_found(finder.found[finder.count], move, kept, score, leave)
        finder.count += 1
    elif equity > finder.floor or (equity == finder.floor and move < finder.best.move):
        finder.floor = equity
        set_found(finder.best, move, kept, score, leave)
