"""Finds every move, or only the best.

Each span of the board is tried with each part of the rack that has as many tiles as it has empty squares: the
words that those tiles and the span's old letters spell are looked up, and held against the cross-checks. For
the best move alone, spans are taken in the order of a bound on their equity, until none can do better.
"""

from arena.engines.native import entry, highest_bit, lowest_bit
from arena.engines.native.lanes import WIDTH, lanes, store, where
from arena.games.crossword.engine.core.board import ALL_LINES, EXCHANGE, PASS, SPAN_BITS, SPANS, Board, Line
from arena.games.crossword.engine.core.finder import Finder, offer, set_found
from arena.games.crossword.engine.core.parts import NEVER, SHELF, Parts, list_parts, weigh_parts
from arena.games.crossword.engine.core.racks import LETTERS, UNIT
from arena.games.crossword.engine.core.spans import ZEROS, finish_spans, gaps_for, span_empties, start_spans
from arena.games.crossword.engine.core.tables import IS_WORD
from arena.games.crossword.engine.core.widths import ROW
from arena.games.crossword.engine.core.words import finish_probes, settle_doubts, try_parts

_BAND = 15  # spans are queued by their bounds, in 63 bands of 2 ** _BAND units


def _hopeful_lanes(parts: Parts, line: Line, span: int, start: int, floor: int, one: int, other: int) -> int:
    equity = lanes(parts.points, start) * (line.factors[span] * UNIT) + lanes(parts.leave, start)
    equity = equity + lanes(parts.highest, start) * (line.most_extras[span] * UNIT)
    equity = equity + lanes(parts.second, start) * (line.other_extras[span] * UNIT)
    letters, needs = lanes(parts.letters, start), line.needs[span]
    suited = (lanes(parts.spells, start) & needs >= needs) & (letters & one >= 1) & (letters & other >= 1)
    return suited & (equity >= floor)


def _hopeful_parts(finder: Finder, line: Line, span: int) -> int:
    """A bit for each part of the span's size that may have enough equity, and letters to suit."""
    parts, size, narrow = finder.parts, span // ROW + 1, span_empties(line, span) & line.narrow
    one = line.fits[lowest_bit(narrow | 1 << ROW)] | LETTERS * (narrow == 0)
    other = line.fits[highest_bit(narrow | 1)] | LETTERS * (narrow == 0)
    start, floor = size * SHELF, finder.floor - line.bases[span] * UNIT
    hopeful = _hopeful_lanes(parts, line, span, start, floor, one, other)
    # These hold for the whole rack, so the processor can foresee them.
    if parts.sizes[3] > WIDTH:
        hopeful |= _hopeful_lanes(parts, line, span, start + WIDTH, floor, one, other) << WIDTH
    if parts.sizes[3] > 2 * WIDTH:
        hopeful |= _hopeful_lanes(parts, line, span, start + 2 * WIDTH, floor, one, other) << 2 * WIDTH
    return hopeful & ((1 << parts.sizes[size]) - 1)


def _bound_spans(finder: Finder, line: Line, number: int, span: int, floor: int) -> int:
    """Of sixteen spans from this one on. Returns a bit for each that may serve."""
    parts, needs = finder.parts, lanes(line.needs, span)
    group, whole = parts.groups[span // ROW + 1], parts.listed[parts.count - 1]
    score = lanes(ZEROS, 0) + lanes(line.bases, span) + (lanes(line.factors, span) - 1) * group.points
    score = score + lanes(line.most_extras, span) * parts.highest[whole]
    score = score + lanes(line.other_extras, span) * parts.second[whole]
    gain = where(lanes(ZEROS, 0) + group.through, needs >= IS_WORD + 1, group.alone)
    bounds = score * UNIT + where(gain, needs >= IS_WORD, group.gain)
    store(bounds, finder.bounds, (number << SPAN_BITS) + span)
    return (bounds >= floor) & (needs & group.spells >= needs)


def _link_spans(finder: Finder, first: int, chosen: int) -> int:
    bands = 0
    while chosen:
        span = first + lowest_bit(chosen)
        chosen &= chosen - 1
        band = min(max(finder.bounds[span] >> _BAND, 0), 62)
        finder.links[span], finder.heads[band] = finder.heads[band], span
        bands |= 1 << band
    return bands


def _queue_spans(finder: Finder, board: Board, lines: int) -> int:
    """Those that may serve. Returns a bit for each band that has one."""
    parts, floor, bands = finder.parts, max(finder.floor, NEVER // 2 - 1), 0
    for band in range(64):
        finder.heads[band] = -1
    while lines:
        number = lowest_bit(lines)
        lines &= lines - 1
        line = board.lines[number]
        usable, possible, chosen = gaps_for(line, parts.letters[parts.listed[parts.count - 1]]), -1, 0
        for span in range(0, SPANS, WIDTH):
            possible &= usable >> span // ROW
            listed = (line.spans[span // ROW + 1] & possible) >> span % ROW
            chosen |= (_bound_spans(finder, line, number, span, floor) & listed) << span % 64
            if (span + WIDTH) % 64 == 0 or span + WIDTH == SPANS:
                bands |= _link_spans(finder, (number << SPAN_BITS) + span // 64 * 64, chosen)
                chosen = 0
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


def take_rack(finder: Finder, board: Board, rack: int, rival_points: int, may_exchange: int) -> int:
    """Offers its exchanges, and brings the spans up to date. Returns the lines that have any."""
    list_parts(finder.parts, board.tables, rack)
    lines = start_spans(board, ALL_LINES, finder.survey)
    finish_spans(board, lines, finder.survey)
    weigh_parts(finder.parts, board.tables, rival_points)
    finder.floor = NEVER
    set_found(finder.best, PASS, rack, 0, 0)
    if may_exchange:
        _offer_exchanges(finder)
    return lines


def search_lines(finder: Finder, board: Board, lines: int) -> None:
    """Offers the plays of the rack that was taken."""
    bands = _queue_spans(finder, board, lines)
    while bands:
        band = highest_bit(bands)
        if band < 62 and (band + 1) << _BAND <= finder.floor:
            break
        bands ^= 1 << band
        span = finder.heads[band]
        while span >= 0:
            hopeful = _hopeful_parts(finder, board.lines[span >> SPAN_BITS], span % (1 << SPAN_BITS))
            try_parts(finder, board, span, hopeful)
            span = finder.links[span]
    settle_doubts(finder, board)
    finish_probes(finder, board)


@entry
def find_best(finder: Finder, board: Board, rack: int, rival_points: int, may_exchange: int) -> None:
    """Into `finder.best`, which is the pass only if there is no other move."""
    finder.wants_all = 0
    search_lines(finder, board, take_rack(finder, board, rack, rival_points, may_exchange))


@entry
def find_all(finder: Finder, board: Board, rack: int, rival_points: int, may_exchange: int) -> None:
    """Adds every move but the pass to `finder.found`."""
    finder.wants_all = 1
    search_lines(finder, board, take_rack(finder, board, rack, rival_points, may_exchange))
