"""From a span and a part of the rack to the words that they spell, and so to moves."""

from arena.engines.native import lowest_bit, prefetch
from arena.engines.native.lanes import WIDTH, lanes
from arena.games.crossword.engine.core.board import (
    LETTER_FACTOR,
    PLAYED_BITS,
    SPAN_BITS,
    START_SHIFT,
    WORD_FACTOR,
    Board,
    Line,
)
from arena.games.crossword.engine.core.finder import DOUBTS, PROBES, Finder, offer
from arena.games.crossword.engine.core.parts import SHELF
from arena.games.crossword.engine.core.racks import PLAYED_BLANK, POINTS
from arena.games.crossword.engine.core.spans import span_empties, span_key, span_start
from arena.games.crossword.engine.core.tables import (
    LENGTHS,
    LETTER_KEY,
    Word,
    completion_place,
    may_spell,
    spelled_place,
    word_place,
)
from arena.games.crossword.engine.core.widths import BLANK, ROW, TILE_BITS, TILE_MASK

# A doubt is one number: its place in `Tables.spelled`, its span and its part.
_SPAN_BITS, _PART_BITS = 15, 9
_DOUBT_BITS = _SPAN_BITS + _PART_BITS


def _offer_word(finder: Finder, line: Line, number: int, part: int, word: Word, blanks: int) -> None:
    """`blanks` has a bit for each square where the tile is a blank."""
    span, row = number % (1 << SPAN_BITS), (number >> SPAN_BITS) * ROW
    start, empties, score, shift = span_start(line, span), span_empties(line, span), line.bases[span], 0
    move = row + start << START_SHIFT
    while empties:
        place = lowest_bit(empties)
        empties &= empties - 1
        tile = word.letters[place - start] + PLAYED_BLANK * (blanks >> place & 1)
        cross = WORD_FACTOR[row + place] * (line.crossed >> place & 1)
        score += POINTS[tile] * LETTER_FACTOR[row + place] * (line.factors[span] + cross)
        move |= tile << shift
        shift += PLAYED_BITS
    offer(finder, move, score, part)


def _places_of(word: Word, letter: int) -> int:
    places = 0
    for start in range(0, ROW, WIDTH):
        letters = lanes(word.letters, start)
        places |= ((letters >= letter) & ~(letters >= letter + 1)) << start
    return places


def _offer_blanks(
    finder: Finder, line: Line, number: int, part: int, word: Word, letters: int, placed: int, free: int
) -> None:
    """The word, with blanks for these letters in each place that they can have, the first on a `free` one."""
    letter, later, span = letters & TILE_MASK, letters >> TILE_BITS, number % (1 << SPAN_BITS)
    squares = _places_of(word, letter) << span_start(line, span) & free & ~line.filled
    while squares:
        one = squares & -squares
        squares ^= one
        if later:
            free = squares | (0 if later & TILE_MASK == letter else -1)
            _offer_blanks(finder, line, number, part, word, later, placed | one, free)
        else:
            _offer_word(finder, line, number, part, word, placed | one)


def _fits(line: Line, start: int, word: Word) -> bool:
    fitting, whole = 0, (1 << word.key % LENGTHS) - 1
    for first in range(0, ROW, WIDTH):
        fitting |= ((lanes(line.fits, start + first) >> lanes(word.letters, first)) & 1 >= 1) << first
    return fitting & whole == whole


def finish_probes(finder: Finder, board: Board) -> None:
    words = board.tables.words
    for index in range(finder.waiting):
        probe = finder.probes[index]
        line, key, place = board.lines[probe.span >> SPAN_BITS], probe.key, probe.place
        start = span_start(line, probe.span)
        while words[place].key:
            word = words[place]
            if (word.key == key) & _fits(line, start, word):
                if probe.blanks:
                    _offer_blanks(finder, line, probe.span, probe.part, word, probe.blanks, 0, -1)
                else:
                    _offer_word(finder, line, probe.span, probe.part, word, 0)
            place += 1
    finder.waiting = 0


def _probe(finder: Finder, board: Board, number: int, part: int, key: int, blanks: int) -> None:
    probe, place = finder.probes[finder.waiting], word_place(board.tables, key)
    probe.key, probe.span, probe.part, probe.blanks, probe.place = key, number, part, blanks, place
    prefetch(board.tables.words, place)
    prefetch(board.tables.words, place + 2)
    finder.waiting += 1
    if finder.waiting == PROBES:
        finish_probes(finder, board)


def _try_blank(finder: Finder, board: Board, number: int, part: int, key: int, others: int) -> None:
    """With the last blank as each letter that makes a word, and is not before those of the `others`."""
    least = others & TILE_MASK
    letters = board.tables.completions[completion_place(board.tables, key)] >> least << least
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        _probe(finder, board, number, part, key + LETTER_KEY[letter], others << TILE_BITS | letter)


def _try_blanks(
    finder: Finder, board: Board, number: int, part: int, key: int, others: int, left: int
) -> None:
    """The same, with two or more `left`."""
    letters, least = 0, others & TILE_MASK
    for letter in range(1, BLANK):
        letters |= may_spell(board.tables, key + LETTER_KEY[letter], left - 1) << letter
    letters = letters >> least << least
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        longer, chosen = key + LETTER_KEY[letter], others << TILE_BITS | letter
        if left == 2:
            _try_blank(finder, board, number, part, longer, chosen)
        else:
            _try_blanks(finder, board, number, part, longer, chosen, left - 1)


def _try_part(finder: Finder, board: Board, number: int, part: int, key: int) -> None:
    if finder.parts.blanks[part] == 0:
        _probe(finder, board, number, part, key, 0)
    elif finder.parts.blanks[part] == 1:
        _try_blank(finder, board, number, part, key, 0)
    else:
        _try_blanks(finder, board, number, part, key, 0, finder.parts.blanks[part])


def settle_doubts(finder: Finder, board: Board) -> None:
    """Those that may spell something are first gathered, as a branch for each would often be mistaken."""
    doubts, spelled, kept = finder.doubts, board.tables.spelled, 0
    for index in range(finder.doubted):
        doubts[kept] = doubt = doubts[index]
        kept += spelled[doubt >> _DOUBT_BITS + 3] >> (doubt >> _DOUBT_BITS & 7) & 1
    finder.doubted = 0
    for index in range(kept):
        number, part = doubts[index] >> _PART_BITS & (1 << _SPAN_BITS) - 1, doubts[index] % (1 << _PART_BITS)
        key = span_key(board.lines[number >> SPAN_BITS], number % (1 << SPAN_BITS))
        _try_part(finder, board, number, part, key + finder.parts.key[part])


def try_parts(finder: Finder, board: Board, number: int, chosen: int) -> None:
    """`chosen` has a bit for each part of the span's size. Some moves come only when all waiting is done."""
    parts, line, span = finder.parts, board.lines[number >> SPAN_BITS], number % (1 << SPAN_BITS)
    first, doubted, key = (span // ROW + 1) * SHELF, finder.doubted, span_key(line, span)
    if line.needs[span]:  # the rack's own table has vouched for these
        while chosen:
            part = first + lowest_bit(chosen)
            chosen &= chosen - 1
            _try_part(finder, board, number, part, key + parts.key[part])
    spelled, mask = board.tables.spelled, board.tables.regions[0].spelled_mask
    while chosen:
        part = first + lowest_bit(chosen)
        chosen &= chosen - 1
        place = spelled_place(mask, key + parts.key[part], parts.blanks[part])
        finder.doubts[doubted] = (place << _SPAN_BITS | number) << _PART_BITS | part
        prefetch(spelled, place >> 3)
        doubted += 1
    finder.doubted = doubted
    if doubted >= DOUBTS:
        settle_doubts(finder, board)
