"""Lists the places in a line where a word could lie, whatever the rack. A move changes only a few lines."""

from ctypes import c_int16, c_int32, c_int64, c_uint8
from typing import Annotated

from arena.engines.native import Array, Struct, constants, loaded, lowest_bit, struct
from arena.engines.native.lanes import WIDTH, lanes
from arena.games.crossword.engine.core import RULES
from arena.games.crossword.engine.core.board import (
    CENTRE,
    LETTER_FACTOR,
    LINES,
    OPENS,
    WORD_FACTOR,
    Board,
    Line,
    Span,
)
from arena.games.crossword.engine.core.racks import LETTERS, POINTS
from arena.games.crossword.engine.core.tables import IS_WORD, LETTER_KEY, PLACE_KEY
from arena.games.crossword.engine.core.widths import KINDS, ROW, SIZE, TILE_MASK
from arena.games.crossword.tiles import RACK_SIZE

# All that a span adds up is packed in one number, so that it is the difference of two running totals.
# These are its fields' shifts. Word premiums are counted as factors of 2, in 4 bits, and of 3. Letter
# premiums, and weights in cross words, are counted in 3 bits each: the squares with at least 1, 2, 3 and 4
# more.
_NEW, _WORD_PREMIUMS, _LETTER_PREMIUMS, _CROSSINGS, _POINTS, _CROSS_SCORE = 0, 5, 12, 21, 33, 45
_STEPS = (0, 0o1, 0o11, 0o111, 0o1111)


def _square(square: int, is_crossed: int) -> int:
    letter, word = LETTER_FACTOR[square], WORD_FACTOR[square]
    premiums = (0, 0, 1, 16, 2)[word] << _WORD_PREMIUMS | _STEPS[letter - 1] << _LETTER_PREMIUMS
    return 1 << _NEW | premiums | _STEPS[letter * word * is_crossed] << _CROSSINGS


_EMPTY_SQUARE = loaded(
    "squares", c_int64, [_square(index // 2, index % 2) for index in range(2 * LINES * ROW)]
)
_BONUS = loaded("bonus", c_int16, [RULES.bonus * (new == RACK_SIZE) for new in range(RACK_SIZE + 1)])
_FACTOR = constants(c_int32, [2 ** (field & 15) * 3 ** (field >> 4) for field in range(128)])
_most, _total = [0], [0]  # by a field of such counts
for _ in _STEPS[1:]:
    _most = [most + (count > 0) for most in _most for count in range(8)]
    _total = [total + count for total in _total for count in range(8)]
_MOST = constants(c_uint8, _most)
_OTHERS = constants(c_uint8, [total - most for total, most in zip(_total, _most, strict=True)])

_BY_PLACE = Annotated[Array[int], c_int64 * (ROW + 8)]


@struct
class Survey(Struct):
    """Of one line."""

    sums: _BY_PLACE  # of the squares before each place
    keys: _BY_PLACE
    ends: _BY_PLACE  # for a word that starts at each place, a bit for each place that may follow its end
    empties: _BY_PLACE  # their places, in order


def squares_for(line: Line, letters: int) -> int:
    """A bit for each square that one of these letters fits."""
    squares = 0
    for start in range(0, ROW, WIDTH):
        squares |= (lanes(line.fits, start) & letters >= 1) << start
    return squares


def _add_up(line: Line, number: int, survey: Survey) -> None:
    sums = key = new = 0
    for place in range(SIZE):
        tile, square = line.tiles[place], number * ROW + place
        empty = _EMPTY_SQUARE[2 * square + (line.crossed >> place & 1)]
        empty += line.cross_points[place] * WORD_FACTOR[square] << _CROSS_SCORE
        line.fits[place] = 1 << (tile & TILE_MASK) if tile else line.hooks[place]
        survey.empties[new], survey.ends[place] = place, -1
        new += tile == 0
        sums += POINTS[tile] << _POINTS if tile else empty
        key += LETTER_KEY[tile & TILE_MASK]
        survey.sums[place + 1], survey.keys[place + 1] = sums, key
    for beyond in range(RACK_SIZE + 1):
        survey.empties[new + beyond] = SIZE


def _heed_runs(board: Board, line: Line, survey: Survey) -> None:
    """Keeps only the letters next to each run of tiles, and the lengths around it, that some word has."""
    firsts, pairs = line.filled & ~(line.filled << 1), line.filled & line.filled >> 1
    line.narrow = line.crossed | pairs >> 1 | pairs << 2
    while firsts:
        first = lowest_bit(firsts)
        firsts &= firsts - 1
        end, key = lowest_bit(~line.filled >> first << first), 0
        for place in range(first, end):
            key += PLACE_KEY[(place - first) * KINDS + (line.tiles[place] & TILE_MASK)]
        fragment = board.tables.fragments[key & board.tables.fragment_mask]
        line.fits[end] &= fragment.after
        line.fits[first - 1 & ROW - 1] &= fragment.before
        shapes = fragment.shapes
        for start in range(first + 1):
            afters = (shapes >> 8 * min(first - start, 7)) & 255
            survey.ends[start] &= (afters | -(afters & 128)) << end | ((1 << first) - 1)


def _describe(span: Span, line: Line, survey: Survey, start: int, end: int) -> None:
    sums, squares = survey.sums[end] - survey.sums[start], (1 << end) - (1 << start)
    new, factor = sums >> _NEW & 31, _FACTOR[sums >> _WORD_PREMIUMS & 127]
    premiums, crossings, old = sums >> _LETTER_PREMIUMS & 511, sums >> _CROSSINGS & 4095, end - start - new
    span.key, span.start, span.length = survey.keys[end] - survey.keys[start], start, end - start
    first_old = line.fits[lowest_bit(line.filled & squares | 1 << SIZE)]
    span.needs = IS_WORD * (old == 0) + first_old * (old == 1)
    span.base = (sums >> _POINTS & 4095) * factor + (sums >> _CROSS_SCORE) + _BONUS[new]
    span.empties, span.group, span.factor = ~line.filled & squares, new + 8 * min(old, 2), factor
    span.most_extra = _MOST[premiums] * factor + _MOST[crossings]
    span.other_extra = _OTHERS[premiums] * factor + _OTHERS[crossings]


def find_spans(board: Board, number: int, survey: Survey) -> None:
    line = board.lines[number]
    line.stale = line.count = count = 0
    filled, crossed = line.filled, line.crossed
    anchors = filled | crossed if board.key else OPENS[number] << CENTRE
    if not anchors:
        return
    _add_up(line, number, survey)
    _heed_runs(board, line, survey)
    closed = ~squares_for(line, LETTERS) | 1 << SIZE
    # A word starts after an empty square, with an anchor among its first eight.
    near = anchors | anchors >> 1
    near |= near >> 2
    starts = (near | near >> 4) & ~(filled << 1) & ~closed
    while starts:
        start = lowest_bit(starts)
        starts &= starts - 1
        passed = survey.sums[start] >> _NEW & 31
        # It takes in an anchor and an empty square. One tile that makes a word across is not listed down too.
        first_new = survey.empties[passed]
        last_needed = survey.empties[passed + ((number >= SIZE) & (crossed >> first_new & 1))]
        shortest = max(lowest_bit(anchors >> start << start), last_needed, start + 1) + 1
        longest = min(survey.empties[passed + RACK_SIZE], lowest_bit(closed >> start << start))
        ends = survey.ends[start] & ~filled & (-1 << shortest) & ((2 << longest) - 1)
        while ends:
            span = line.spans[count]
            span.line, count = number, count + 1
            _describe(span, line, survey, start, lowest_bit(ends))
            ends &= ends - 1
    line.count = count
