"""Finds every move, or only the best.

Each span of the board is tried with each part of the rack that has as many tiles as it has empty squares: the
words that those tiles and the span's old letters spell are looked up, and held against the cross-checks. For
the best move alone, spans are taken in the order of a bound on their equity, until none can beat what is
found.
"""

from ctypes import POINTER, c_int16, c_int64
from typing import Annotated

from arena.engines.native import I32, I64, Array, Struct, entry, highest_bit, lowest_bit, struct
from arena.games.crossword.engine.core.board import (
    EXCHANGE,
    LETTER_FACTOR,
    LINE_SHIFT,
    LINES,
    PASS,
    START_SHIFT,
    WORD_FACTOR,
    Board,
    Line,
    Span,
)
from arena.games.crossword.engine.core.parts import NEVER, Parts, study_rack
from arena.games.crossword.engine.core.racks import LETTERS, PLAYED_BLANK, POINTS, UNIT
from arena.games.crossword.engine.core.spans import Runs, find_spans
from arena.games.crossword.engine.core.tables import LETTER_KEY, Word, tag_of

_BAND = 15  # spans are queued by their bounds, in 63 bands of 2 ** _BAND units


@struct
class Found(Struct):
    move: I64
    kept: I64  # a rack
    score: I32
    leave: I32  # the value of what is kept


FoundList = Annotated[Array[Found], POINTER(Found)]


@struct
class Finder(Struct):
    """The generator's working memory, and its answer."""

    parts: Parts
    runs: Runs
    best: Found
    floor: I64  # no move of less equity is wanted
    found: FoundList  # where all moves go
    count: I64  # goes on past `room`
    room: I64
    wants_all: I64
    heads: Annotated[Array[int], c_int16 * 64]
    links: Annotated[Array[int], c_int16 * (LINES * 128)]  # by line * 128 + span
    bounds: Annotated[Array[int], c_int64 * (LINES * 128)]


def set_found(found: Found, move: int, kept: int, score: int, leave: int) -> None:
    found.move, found.kept, found.score, found.leave = move, kept, score, leave


def _offer(finder: Finder, move: int, score: int, part: int) -> None:
    parts = finder.parts
    leave, kept = parts.leave[part], parts.rack[parts.count - 1 - part]
    equity = score * UNIT + leave
    if finder.wants_all:
        if finder.count < finder.room:
            set_found(finder.found[finder.count], move, kept, score, leave)
        finder.count += 1
    elif equity > finder.floor or (equity == finder.floor and move < finder.best.move):
        finder.floor = equity
        set_found(finder.best, move, kept, score, leave)


def _offer_word(finder: Finder, line: Line, span: Span, part: int, word: Word, blanks: int) -> None:
    """`blanks` has a bit for each square where the tile is a blank."""
    move, score = span.line << LINE_SHIFT | span.start << START_SHIFT, span.base
    empties, shift = span.empties, 0
    while empties:
        place = lowest_bit(empties)
        empties &= empties - 1
        tile = word.letters[place - span.start] + PLAYED_BLANK * (blanks >> place & 1)
        cross = WORD_FACTOR[span.line * 16 + place] * (line.crossed >> place & 1)
        score += POINTS[tile] * LETTER_FACTOR[span.line * 16 + place] * (span.factor + cross)
        move |= tile << shift
        shift += 6
    _offer(finder, move, score, part)


def _squares_of(span: Span, word: Word, letter: int) -> int:
    """The empty squares where the word has this letter. For no letter, one that is off the board."""
    squares = 0
    for index in range(span.length):
        squares |= (word.letters[index] == letter) << index
    return squares << span.start & span.empties if letter else 1 << 16


def _try_letters(finder: Finder, board: Board, span: Span, part: int, first: int, second: int) -> None:
    """With the part's blanks as these letters, or 0 for a blank that it does not have."""
    tables, line = board.tables, board.lines[span.line]
    key = span.key + finder.parts.key[part] + LETTER_KEY[first] + LETTER_KEY[second]
    place, tag = key & tables.word_mask, tag_of(key)
    while tables.tags[place]:
        word = tables.words[place]
        if tables.tags[place] == tag and word.key == key:
            fits = 1
            for index in range(span.length):
                fits &= line.fits[span.start + index] >> word.letters[index]
            firsts = _squares_of(span, word, first) if fits else 0
            while firsts:
                one = firsts & -firsts
                firsts ^= one
                seconds = firsts if second and second == first else _squares_of(span, word, second)
                while seconds:
                    _offer_word(finder, line, span, part, word, one | (seconds & -seconds))
                    seconds &= seconds - 1
        place = (place + 1) & tables.word_mask


def _try_blank(finder: Finder, board: Board, span: Span, part: int, other: int) -> None:
    """With one blank as each letter that makes a word, and a second, if any, as the letter `other`."""
    key = span.key + finder.parts.key[part] + LETTER_KEY[other]
    letters = board.tables.completions[key & board.tables.hook_mask] >> other << other
    while letters:
        _try_letters(finder, board, span, part, lowest_bit(letters), other)
        letters &= letters - 1


def _try_span(finder: Finder, board: Board, span: Span) -> None:
    parts, line, size, needs = finder.parts, board.lines[span.line], span.group & 7, span.needs
    crossed = span.empties & line.crossed
    one = line.fits[lowest_bit(crossed)] if crossed else LETTERS
    other = line.fits[highest_bit(crossed)] if crossed else LETTERS
    for index in range(parts.sizes[size]):
        part = parts.of_size[size * 64 + index]
        score = span.base + span.factor * parts.points[part]
        score += span.most_extra * parts.highest[part] + span.other_extra * parts.second[part]
        letters = parts.letters[part]
        if (
            (score * UNIT + parts.leave[part] >= finder.floor)
            & (parts.spells[part] & needs == needs)
            & (letters & one != 0)
            & (letters & other != 0)
        ):
            if parts.blanks[part] == 0:
                _try_letters(finder, board, span, part, 0, 0)
            elif parts.blanks[part] == 1:
                _try_blank(finder, board, span, part, 0)
            else:
                for letter in range(1, 27):
                    _try_blank(finder, board, span, part, letter)


def _queue_spans(finder: Finder, board: Board) -> int:
    """Returns a bit for each band that has any."""
    parts, floor, bands = finder.parts, finder.floor, 0
    whole = parts.count - 1
    letters, highest, second = parts.letters[whole], parts.highest[whole], parts.second[whole]
    for band in range(64):
        finder.heads[band] = -1
    for number in range(LINES):
        line = board.lines[number]
        if line.stale:
            find_spans(board, number, finder.runs)
        closed = 0
        for place in range(16):
            closed |= (line.fits[place] & letters == 0) << place
        for index in range(line.count):
            span = line.spans[index]
            group = span.group
            score = span.base + (span.factor - 1) * parts.most_points[group]
            score += span.most_extra * highest + span.other_extra * second
            bound = score * UNIT + parts.best_gain[group]
            if (
                (bound >= floor)
                & (parts.best_gain[group] != NEVER)
                & (span.empties & closed == 0)
                & (parts.all_spells[group & 7] & span.needs == span.needs)
            ):
                band = min(max(bound >> _BAND, 0), 62)
                finder.links[number * 128 + index] = finder.heads[band]
                finder.bounds[number * 128 + index] = bound
                finder.heads[band] = number * 128 + index
                bands |= 1 << band
    return bands


def _generate(finder: Finder, board: Board, rack: int, rival_points: int, may_exchange: int) -> None:
    parts = finder.parts
    study_rack(parts, board.tables, rack, rival_points)
    finder.floor = NEVER
    set_found(finder.best, PASS, rack, 0, 0)
    if may_exchange:
        for part in range(1, parts.count):
            _offer(finder, EXCHANGE | parts.rack[part], 0, part)
    bands = _queue_spans(finder, board)
    while bands:
        band = highest_bit(bands)
        if band < 62 and (band + 1) << _BAND <= finder.floor:
            return
        bands ^= 1 << band
        link = finder.heads[band]
        while link >= 0:
            if finder.bounds[link] >= finder.floor:
                _try_span(finder, board, board.lines[link >> 7].spans[link & 127])
            link = finder.links[link]


@entry
def find_best(finder: Finder, board: Board, rack: int, rival_points: int, may_exchange: int) -> None:
    """Into `finder.best`, which is the pass only if there is no other move."""
    finder.wants_all = 0
    _generate(finder, board, rack, rival_points, may_exchange)


@entry
def find_all(finder: Finder, board: Board, rack: int, rival_points: int, may_exchange: int) -> None:
    """Adds every move but the pass to `finder.found`."""
    finder.wants_all = 1
    _generate(finder, board, rack, rival_points, may_exchange)
