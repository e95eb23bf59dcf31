"""From a span and a part of the rack to the words that they spell, and so to moves."""

from arena.engines.native import lowest_bit, prefetch
from arena.engines.native.lanes import lanes
from arena.games.crossword.engine.core.board import (
    LETTER_FACTOR,
    LINE_SHIFT,
    START_SHIFT,
    WORD_FACTOR,
    Board,
    Line,
    Span,
)
from arena.games.crossword.engine.core.finder import DOUBTS, PROBES, Finder, Probe, offer
from arena.games.crossword.engine.core.parts import SHELF
from arena.games.crossword.engine.core.racks import PLAYED_BLANK, POINTS
from arena.games.crossword.engine.core.tables import LETTER_KEY, Word, may_spell, spelled_place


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
    offer(finder, move, score, part)


def _squares_of(span: Span, word: Word, letter: int) -> int:
    """The empty squares where the word has this letter. For no letter, one that is off the board."""
    letters = lanes(word.letters, 0)
    return (
        ((letters >= letter) & ~(letters >= letter + 1)) << span.start & span.empties if letter else 1 << 16
    )


def span_at(board: Board, number: int) -> Span:
    return board.lines[number >> 7].spans[number & 127]


def _offer_blanks(finder: Finder, line: Line, span: Span, probe: Probe, word: Word) -> None:
    """The word, with the blanks in each place that they can have."""
    firsts = _squares_of(span, word, probe.first)
    while firsts:
        one = firsts & -firsts
        firsts ^= one
        seconds = (
            firsts if probe.second and probe.second == probe.first else _squares_of(span, word, probe.second)
        )
        while seconds:
            _offer_word(finder, line, span, probe.part, word, one | (seconds & -seconds))
            seconds &= seconds - 1


def finish_probes(finder: Finder, board: Board) -> None:
    words, mask = board.tables.words, board.tables.word_mask
    for index in range(finder.waiting):
        probe = finder.probes[index]
        span, line, place = span_at(board, probe.span), board.lines[probe.span >> 7], probe.key & mask
        fits, whole = lanes(line.fits, span.start), (1 << span.length) - 1
        while words[place].key:
            word = words[place]
            if (word.key == probe.key) & (((fits >> lanes(word.letters, 0)) & 1 >= 1) & whole == whole):
                _offer_blanks(finder, line, span, probe, word)
            place = (place + 1) & mask
    finder.waiting = 0


def _probe(finder: Finder, board: Board, number: int, part: int, key: int, first: int, second: int) -> None:
    probe, place = finder.probes[finder.waiting], key & board.tables.word_mask
    probe.key, probe.span, probe.part, probe.first, probe.second = key, number, part, first, second
    prefetch(board.tables.words, place)
    prefetch(board.tables.words, place + 2)
    finder.waiting += 1
    if finder.waiting == PROBES:
        finish_probes(finder, board)


def _try_blank(finder: Finder, board: Board, number: int, part: int, key: int, other: int) -> None:
    """With one blank as each letter that makes a word, and a second, if any, as the letter `other`."""
    letters = board.tables.completions[key & board.tables.hook_mask] >> other << other
    while letters:
        _probe(finder, board, number, part, key + LETTER_KEY[lowest_bit(letters)], lowest_bit(letters), other)
        letters &= letters - 1


def _try_part(finder: Finder, board: Board, number: int, part: int, key: int) -> None:
    if finder.parts.blanks[part] == 0:
        _probe(finder, board, number, part, key, 0, 0)
    elif finder.parts.blanks[part] == 1:
        _try_blank(finder, board, number, part, key, 0)
    else:
        letters = 0
        for letter in range(1, 27):
            letters |= may_spell(board.tables, key + LETTER_KEY[letter], 1) << letter
        while letters:
            _try_blank(
                finder, board, number, part, key + LETTER_KEY[lowest_bit(letters)], lowest_bit(letters)
            )
            letters &= letters - 1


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
