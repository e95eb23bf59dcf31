"""Lists the places in a line where a word could lie, whatever the rack. A move changes only a few lines.

The empty squares of a line are its *gaps*, numbered in order. A span takes some gaps in a row, and the tiles
beside them. So the spans that begin at each gap grow together, in lanes, by one gap at a time.
"""

from ctypes import c_int16, c_int32, c_int64
from typing import Annotated

from arena.engines.native import Array, Struct, constants, loaded, lowest_bit, prefetch, struct
from arena.engines.native.lanes import WIDTH, higher, lanes, store, where
from arena.games.crossword.engine.core import RULES
from arena.games.crossword.engine.core.board import (
    CENTRE,
    LETTER_FACTOR,
    LINES,
    NEW_TILES,
    OPENS,
    WORD_FACTOR,
    Board,
    Line,
)
from arena.games.crossword.engine.core.racks import LETTERS, POINTS
from arena.games.crossword.engine.core.tables import IS_WORD, LETTER_KEY, PLACE_KEY, fragment_place
from arena.games.crossword.engine.core.widths import KINDS, ROW, SIZE, TILE_MASK, c_equity, c_letters
from arena.games.crossword.tiles import RACK_SIZE

_BONUS = loaded("bonus", c_int16, [RULES.bonus * (new == RACK_SIZE) for new in range(RACK_SIZE + 1)])
# A number that is added to these stands in every lane.
ZEROS, WIDE_ZEROS = constants(c_equity, [0] * WIDTH), constants(c_int64, [0] * WIDTH)
_NO_LETTERS = constants(c_letters, [0] * WIDTH)
_COUNTING = constants(c_int32, list(range(ROW + 1)))


@struct
class Survey(Struct):
    # By line * ROW + gap: the fragment of the run of tiles before it.
    fragments: Annotated[Array[int], c_int32 * (LINES * ROW)]
    runs: Annotated[Array[int], c_int32 * LINES]  # a bit for each gap that has such a run


def span_start(line: Line, span: int) -> int:
    return line.edges[span % ROW]


def span_end(line: Line, span: int) -> int:
    """The place after its last."""
    return line.edges[span % ROW + span // ROW + 2] - 1


def span_key(line: Line, span: int) -> int:
    """Of the letters that it plays through."""
    return line.keys[span % ROW + span // ROW + 2] - line.keys[span % ROW]


def span_empties(line: Line, span: int) -> int:
    return ((1 << span_end(line, span)) - (1 << span_start(line, span))) & ~line.filled


def _as_gaps(line: Line, squares: int) -> int:
    gaps = 0
    for first in range(0, ROW, WIDTH):
        gaps |= ((lanes(ZEROS, 0) + 2 * squares >> lanes(line.edges, first + 1)) & 1 >= 1) << first
    return gaps & (1 << line.gaps) - 1


def gaps_for(line: Line, letters: int) -> int:
    """A bit for each gap that one of these letters fits."""
    squares = 0
    for start in range(0, ROW, WIDTH):
        squares |= (lanes(line.fits, start) & letters >= 1) << start
    return _as_gaps(line, squares)


def _list_gaps(board: Board, number: int, survey: Survey, first: int) -> None:
    """Sixteen of them. The end of the line counts as one more."""
    line, tables, row = board.lines[number], board.tables, number * ROW + first
    edges, keys = lanes(_COUNTING, first + 1), lanes(WIDE_ZEROS, 0)
    old_points, old_letters = lanes(ZEROS, 0), lanes(_NO_LETTERS, 0)
    letter_factors, word_factors = lanes(LETTER_FACTOR, row), lanes(WORD_FACTOR, row)
    starts, tiles, key, points, letters, runs = line.filled & ~(line.filled << 1), 0, 0, 0, 0, 0
    while starts:
        start, run = lowest_bit(starts), 0
        starts &= starts - 1
        gap, length = start - tiles, lowest_bit(~line.filled >> start)
        for place in range(length):
            tile = line.tiles[start + place]
            run += PLACE_KEY[place * KINDS + (tile & TILE_MASK)]
            key, points = key + LETTER_KEY[tile & TILE_MASK], points + POINTS[tile]
        survey.fragments[number * ROW + gap] = fragment = fragment_place(tables, run)
        prefetch(tables.fragments, fragment)
        tiles, letters, runs = tiles + length, letters + line.hooks[start], runs | 1 << gap
        later = -1 << gap >> first
        edges = where(lanes(_COUNTING, first + 1) + tiles, later, edges)
        keys, old_points = where(keys, ~later, key), where(old_points, ~later, points)
        old_letters = where(old_letters, ~later, letters)
        letter_factors = where(lanes(LETTER_FACTOR, row + tiles), later, letter_factors)
        word_factors = where(lanes(WORD_FACTOR, row + tiles), later, word_factors)
    line.gaps, survey.runs[number] = SIZE - tiles, runs
    store(edges, line.edges, first + 1)
    store(keys, line.keys, first + 1)
    store(old_points, line.old_points, first + 1)
    store(old_letters, line.old_letters, first + 1)
    store(letter_factors, line.letter_factors, first)
    store(word_factors, line.word_factors, first)
    store(lanes(_NO_LETTERS, 0) + LETTERS, line.allowed, first)
    store(lanes(ZEROS, 0) - 1, line.ends, first)


def _weigh_crossings(line: Line) -> None:
    for gap in range(SIZE):
        line.cross_scores[gap] = line.cross_points[line.edges[gap + 1] - 1 & ROW - 1] * line.word_factors[gap]
    crossing = _as_gaps(line, line.crossed)
    for first in range(0, ROW, WIDTH):
        weights = lanes(line.letter_factors, first) * lanes(line.word_factors, first)
        store(where(weights, crossing >> first, 0), line.cross_weights, first)


def _heed_runs(board: Board, number: int, survey: Survey) -> None:
    """Keeps only the letters next to each run of tiles, and the lengths around it, that some word has."""
    line, runs = board.lines[number], survey.runs[number]
    while runs:
        gap = lowest_bit(runs)
        runs &= runs - 1
        fragment = board.tables.fragments[survey.fragments[number * ROW + gap]]
        start, end = line.edges[gap], line.edges[gap + 1] - 1
        line.allowed[end] &= fragment.after
        line.allowed[start - 1 & ROW - 1] &= fragment.before
        for first in range(0, ROW, WIDTH):
            edges, ends = lanes(line.edges, first), lanes(line.ends, first)
            # The byte for so many letters before the run. Its last bit stands for all longer ends too.
            afters = lanes(WIDE_ZEROS, 0) + fragment.shapes << (higher(edges - start + 7, 0) & 7) * 8 >> 56
            allowed = (afters << end) + ((1 << start) - 1) & ends
            store(where(allowed, ~(edges >= start + 1), ends), line.ends, first)


def _describe_spans(line: Line, first: int) -> None:
    """Those that begin at sixteen gaps from `first` on."""
    edges, ends = lanes(line.edges, first), lanes(line.ends, first)
    points, letters = lanes(line.old_points, first), lanes(line.old_letters, first)
    most = total = most_across = total_across = scores = lanes(ZEROS, 0)
    factor = scores + 1
    for size in range(1, RACK_SIZE + 1):
        gap, span = first + size - 1, (size - 1) * ROW + first
        extra, across = lanes(line.letter_factors, gap) - 1, lanes(line.cross_weights, gap)
        factor, scores = factor * lanes(line.word_factors, gap), scores + lanes(line.cross_scores, gap)
        most, total = higher(most, extra), total + extra
        most_across, total_across = higher(most_across, across), total_across + across
        store(factor * (lanes(line.old_points, gap + 2) - points) + scores + _BONUS[size], line.bases, span)
        store(factor, line.factors, span)
        store(most * factor + most_across, line.most_extras, span)
        store((total - most) * factor + total_across - most_across, line.other_extras, span)
        end = lanes(line.edges, gap + 2) - 1
        old, through = end - edges - size, lanes(line.old_letters, gap + 2) - letters
        store(where(where(through, old >= 1, IS_WORD), ~(old >= 2), 0), line.needs, span)
        line.spans[size] &= (((ends >> (end & 31)) & 1 >= 1) << first) | ~(0xFFFF << first)


def _find_spans(board: Board, number: int, survey: Survey) -> None:
    line = board.lines[number]
    filled, crossed = line.filled, line.crossed
    if line.stale & NEW_TILES:
        _heed_runs(board, number, survey)
    pairs = filled & filled >> 1
    line.narrow, line.stale = crossed | pairs >> 1 | pairs << 2, 0
    for start in range(0, ROW, WIDTH):
        store(lanes(line.allowed, start) & lanes(line.hooks, start), line.fits, start)
    crossing, beside = _as_gaps(line, crossed), _as_gaps(line, filled << 1 | filled >> 1)
    # A span takes in an anchor, and only gaps that some letter fits.
    anchors, usable = beside | crossing if board.key else 1 << CENTRE, gaps_for(line, LETTERS)
    touching, possible = 0, -1
    for size in range(1, RACK_SIZE + 1):
        touching, possible = touching | anchors >> size - 1, possible & usable >> size - 1
        line.spans[size] = touching & possible
    # One tile must make a word along the line. If it makes one across, it is not listed down too.
    line.spans[1] &= beside & ~(crossing * (number >= SIZE))
    for first in range(0, ROW, WIDTH):
        _describe_spans(line, first)


def start_spans(board: Board, lines: int, survey: Survey) -> int:
    """Returns those of these lines that have an anchor, for `finish_spans`. Memory is fetched meanwhile."""
    anchored = 0
    while lines:
        number = lowest_bit(lines)
        lines &= lines - 1
        line = board.lines[number]
        if line.filled | line.crossed if board.key else OPENS[number]:
            anchored |= 1 << number
            if line.stale & NEW_TILES:
                for first in range(0, ROW, WIDTH):
                    _list_gaps(board, number, survey, first)
            if line.stale:
                _weigh_crossings(line)
    return anchored


def finish_spans(board: Board, lines: int, survey: Survey) -> None:
    while lines:
        number = lowest_bit(lines)
        lines &= lines - 1
        if board.lines[number].stale:
            _find_spans(board, number, survey)
