"""From a span and a part of the rack to the words that they spell, and so to moves."""

from arena.engines.native import lowest_bit, prefetch
from arena.engines.native.lanes import WIDTH, lanes
from arena.games.crossword.engine.core.board import (
    LETTER_FACTOR,
    LINE_SHIFT,
    PLAYED_BITS,
    SPAN_BITS,
    START_SHIFT,
    WORD_FACTOR,
    Board,
    Line,
    Span,
)
from arena.games.crossword.engine.core.finder import DOUBTS, PROBES, Finder, offer
from arena.games.crossword.engine.core.parts import SHELF
from arena.games.crossword.engine.core.racks import PLAYED_BLANK, POINTS
from arena.games.crossword.engine.core.tables import LETTER_KEY, Word, may_spell, spelled_place
from arena.games.crossword.engine.core.widths import BLANK, ROW, TILE_BITS, TILE_MASK


def _offer_word(finder: Finder, line: Line, span: Span, part: int, word: Word, blanks: int) -> None:
    """`blanks` has a bit for each square where the tile is a blank."""
    move, score = span.line << LINE_SHIFT | span.start << START_SHIFT, span.base
    empties, shift = span.empties, 0
    while empties:
        place = lowest_bit(empties)
        empties &= empties - 1
        tile = word.letters[place - span.start] + PLAYED_BLANK * (blanks >> place & 1)
        cross = WORD_FACTOR[span.line * ROW + place] * (line.crossed >> place & 1)
        score += POINTS[tile] * LETTER_FACTOR[span.line * ROW + place] * (span.factor + cross)
        move |= tile << shift
        shift += PLAYED_BITS
    offer(finder, move, score, part)


def _squares_of(span: Span, word: Word, letter: int) -> int:
    """Where the word has this letter."""
    squares = 0
    for start in range(0, ROW, WIDTH):
        letters = lanes(word.letters, start)
        squares |= ((letters >= letter) & ~(letters >= letter + 1)) << start
    return squares << span.start


def span_at(board: Board, number: int) -> Span:
    return board.lines[number >> SPAN_BITS].spans[number & (1 << SPAN_BITS) - 1]


def _offer_blanks(
    finder: Finder, line: Line, span: Span, part: int, word: Word, letters: int, placed: int, free: int
) -> None:
    """The word, with blanks for these letters in each place that they can have, the first on a `free` one."""
    letter, later = letters & TILE_MASK, letters >> TILE_BITS
    squares = _squares_of(span, word, letter) & free
    while squares:
        one = squares & -squares
        squares ^= one
        if later:
            free = squares if later & TILE_MASK == letter else span.empties
            _offer_blanks(finder, line, span, part, word, later, placed | one, free)
        else:
            _offer_word(finder, line, span, part, word, placed | one)


def _fits(line: Line, span: Span, word: Word) -> bool:
    fitting, whole = 0, (1 << span.length) - 1
    for start in range(0, ROW, WIDTH):
        fitting |= ((lanes(line.fits, span.start + start) >> lanes(word.letters, start)) & 1 >= 1) << start
    return fitting & whole == whole


def finish_probes(finder: Finder, board: Board) -> None:
    words, mask = board.tables.words, board.tables.word_mask
    for index in range(finder.waiting):
        probe = finder.probes[index]
        span, line, place = span_at(board, probe.span), board.lines[probe.span >> SPAN_BITS], probe.key & mask
        while words[place].key:
            word = words[place]
            if (word.key == probe.key) & _fits(line, span, word):
                if probe.blanks:
                    _offer_blanks(finder, line, span, probe.part, word, probe.blanks, 0, span.empties)
                else:
                    _offer_word(finder, line, span, probe.part, word, 0)
            place = (place + 1) & mask
    finder.waiting = 0


def _probe(finder: Finder, board: Board, number: int, part: int, key: int, blanks: int) -> None:
    probe, place = finder.probes[finder.waiting], key & board.tables.word_mask
    probe.key, probe.span, probe.part, probe.blanks = key, number, part, blanks
    prefetch(board.tables.words, place)
    prefetch(board.tables.words, place + 2)
    finder.waiting += 1
    if finder.waiting == PROBES:
        finish_probes(finder, board)


def _try_blank(finder: Finder, board: Board, number: int, part: int, key: int, others: int) -> None:
    """With the last blank as each letter that makes a word, and is not before those of the `others`."""
    least = others & TILE_MASK
    letters = board.tables.completions[key & board.tables.hook_mask] >> least << least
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
    for index in range(finder.doubted):
        doubt = finder.doubts[index]
        if may_spell(board.tables, doubt.key, finder.parts.blanks[doubt.part]):
            _try_part(finder, board, doubt.span, doubt.part, doubt.key)
    finder.doubted = 0


def try_parts(finder: Finder, board: Board, number: int, chosen: int) -> None:
    """`chosen` has a bit for each part of the span's size. Some moves come only when all waiting is done."""
    parts, span = finder.parts, span_at(board, number)
    first, doubted = (span.group & 7) * SHELF, finder.doubted
    if span.needs:  # the rack's own table has vouched for these
        while chosen:
            part = first + lowest_bit(chosen)
            chosen &= chosen - 1
            _try_part(finder, board, number, part, span.key + parts.key[part])
    while chosen:
        part, doubt = first + lowest_bit(chosen), finder.doubts[doubted]
        chosen &= chosen - 1
        doubt.key, doubt.span, doubt.part = span.key + parts.key[part], number, part
        prefetch(board.tables.spelled, spelled_place(board.tables, doubt.key, parts.blanks[part]) >> 3)
        doubted += 1
    finder.doubted = doubted
    if doubted >= DOUBTS:
        settle_doubts(finder, board)
