"""Finds every move, or only the best.

Each span of the board is tried with each part of the rack that has as many tiles as it has empty squares: the
words that those tiles and the span's old letters spell are looked up, and held against the cross-checks. For
the best move alone, spans are taken in the order of a bound on their equity, until none can do better.
"""

from arena.engines.native import entry, highest_bit, lowest_bit
from arena.engines.native.lanes import WIDTH, lanes
from arena.games.crossword.engine.core.board import EXCHANGE, LINES, PASS, SPAN_BITS, Board, Line, Span
from arena.games.crossword.engine.core.finder import Finder, offer, set_found
from arena.games.crossword.engine.core.parts import NEVER, SHELF, Parts, list_parts, weigh_parts
from arena.games.crossword.engine.core.racks import LETTERS, UNIT
from arena.games.crossword.engine.core.spans import find_spans, squares_for
from arena.games.crossword.engine.core.widths import ROW
from arena.games.crossword.engine.core.words import finish_probes, settle_doubts, span_at, try_parts

_BAND = 15  # spans are queued by their bounds, in 63 bands of 2 ** _BAND units


def _hopeful_lanes(parts: Parts, span: Span, start: int, floor: int, one: int, other: int) -> int:
    score = lanes(parts.points, start) * span.factor + lanes(parts.highest, start) * span.most_extra
    score = score + lanes(parts.second, start) * span.other_extra
    letters, spells = lanes(parts.letters, start), lanes(parts.spells, start) & span.needs
    enough = score * UNIT + lanes(parts.leave, start) >= floor
    return enough & (spells >= span.needs) & (letters & one >= 1) & (letters & other >= 1)


def _hopeful_parts(finder: Finder, line: Line, span: Span) -> int:
    """A bit for each part of the span's size that may have enough equity, and letters to suit."""
    parts, size, narrow = finder.parts, span.group & 7, span.empties & line.narrow
    one = line.fits[lowest_bit(narrow | 1 << ROW)] | LETTERS * (narrow == 0)
    other = line.fits[highest_bit(narrow | 1)] | LETTERS * (narrow == 0)
    start, floor = size * SHELF, finder.floor - span.base * UNIT
    hopeful = _hopeful_lanes(parts, span, start, floor, one, other)
    hopeful |= _hopeful_lanes(parts, span, start + WIDTH, floor, one, other) << WIDTH
    if parts.count == 128:  # only seven different tiles have more than 32 parts of a size
        hopeful |= _hopeful_lanes(parts, span, start + 2 * WIDTH, floor, one, other) << 2 * WIDTH
    return hopeful & ((1 << parts.sizes[size]) - 1)


def _queue_spans(finder: Finder, board: Board) -> int:
    """Those that may serve, each with its bound. Returns how many."""
    parts, floor, count = finder.parts, max(finder.floor, NEVER // 2 - 1), 0
    whole = parts.listed[parts.count - 1]
    letters, highest, second = parts.letters[whole], parts.highest[whole], parts.second[whole]
    for number in range(LINES):
        line = board.lines[number]
        closed = ~squares_for(line, letters)
        for index in range(line.count):
            span = line.spans[index]
            group = parts.groups[span.group]
            score = span.base + (span.factor - 1) * group.points + span.most_extra * highest
            bound = (score + span.other_extra * second) * UNIT + group.gain
            finder.queue[count].bound, finder.queue[count].span = bound, (number << SPAN_BITS) + index
            count += (bound >= floor) & ((span.empties & closed | span.needs & ~group.spells) == 0)
    return count


def _link_bands(finder: Finder, count: int) -> int:
    """Returns a bit for each band that has a span."""
    bands = 0
    for band in range(64):
        finder.heads[band] = -1
    for index in range(count):
        band = min(max(finder.queue[index].bound >> _BAND, 0), 62)
        finder.queue[index].link, finder.heads[band] = finder.heads[band], index
        bands |= 1 << band
    return bands


def _offer_exchanges(finder: Finder) -> None:
    parts, highest = finder.parts, NEVER
    if not finder.wants_all:
        for index in range(1, parts.count):
            highest = max(highest, parts.leave[parts.listed[index]])
    for index in range(1, parts.count):
        part = parts.listed[index]
        if parts.leave[part] >= highest:
            offer(finder, EXCHANGE | parts.rack[part], 0, part)


def _generate(finder: Finder, board: Board, rack: int, rival_points: int, may_exchange: int) -> None:
    list_parts(finder.parts, board.tables, rack)
    for number in range(LINES):
        if board.lines[number].stale:
            find_spans(board, number, finder.survey)
    weigh_parts(finder.parts, board.tables, rival_points)
    finder.floor = NEVER
    set_found(finder.best, PASS, rack, 0, 0)
    if may_exchange:
        _offer_exchanges(finder)
    bands = _link_bands(finder, _queue_spans(finder, board))
    while bands:
        band = highest_bit(bands)
        if band < 62 and (band + 1) << _BAND <= finder.floor:
            break
        bands ^= 1 << band
        link = finder.heads[band]
        while link >= 0:
            number = finder.queue[link].span
            hopeful = _hopeful_parts(finder, board.lines[number >> SPAN_BITS], span_at(board, number))
            try_parts(finder, board, number, hopeful)
            link = finder.queue[link].link
    settle_doubts(finder, board)
    finish_probes(finder, board)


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
