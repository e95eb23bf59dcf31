"""Lists the places in a line where a word could lie, whatever the rack. A move changes only a few lines."""

from typing import Annotated

from arena.engines.native import I64, Array, Struct, lowest_bit, struct
from arena.games.crossword.engine.core.board import CENTRE, LETTER_FACTOR, SIZE, WORD_FACTOR, Board
from arena.games.crossword.engine.core.racks import POINTS
from arena.games.crossword.engine.core.tables import IS_WORD, LETTER_KEY, PLACE_KEY
from arena.games.crossword.tiles import BONUS, RACK_SIZE


@struct
class Run(Struct):
    """Tiles that stand side by side."""

    key: I64
    points: I64
    end: I64
    shapes: I64


@struct
class Runs(Struct):
    at: Annotated[Array[Run], Run * 16]  # by the place of the first tile


def _study_runs(board: Board, number: int, runs: Runs) -> None:
    line, tables = board.lines[number], board.tables
    for place in range(16):
        line.fits[place] = line.hooks[place]
    starts = line.filled & ~(line.filled << 1)
    while starts:
        start = end = lowest_bit(starts)
        starts &= starts - 1
        key = spelling = points = 0
        while line.tiles[end]:
            letter = line.tiles[end] & 31
            key += LETTER_KEY[letter]
            spelling += PLACE_KEY[(end - start) * 32 + letter]
            points += POINTS[line.tiles[end]]
            line.fits[end] = 1 << letter
            end += 1
        run, fragment = runs.at[start], tables.fragments[spelling & tables.fragment_mask]
        run.key, run.points, run.end, run.shapes = key, points, end, fragment.shapes
        line.fits[end] &= fragment.after
        if start:
            line.fits[start - 1] &= fragment.before


def _add_spans(board: Board, number: int, runs: Runs, start: int, anchors: int) -> None:
    """Those that begin at `start`."""
    line = board.lines[number]
    filled, crossed, count = line.filled, line.crossed, line.count
    # The places just past a word: it has two letters, reaches an anchor, and is not followed by a tile.
    ends = ~filled & (-4 << start) & (-2 << lowest_bit(anchors >> start << start)) & 0xFFFF
    key = points = old = needs = new = cross_score = 0
    most_letter = all_letter = most_cross = all_cross = 0
    factor, place = 1, start
    while ends >> (place + 1):
        if filled >> place & 1:
            run = runs.at[place]
            afters = (run.shapes >> 8 * min(place - start, 7)) & 255
            ends &= (afters | -(afters & 128)) << run.end
            key += run.key
            points += run.points
            old += run.end - place
            needs = line.fits[place]
            place = run.end
        elif new == RACK_SIZE or not line.fits[place]:
            break
        else:
            letter_factor, word_factor = LETTER_FACTOR[number * 16 + place], WORD_FACTOR[number * 16 + place]
            cross = letter_factor * word_factor * (crossed >> place & 1)
            cross_score += line.cross_points[place] * word_factor
            factor *= word_factor
            most_letter, all_letter = max(most_letter, letter_factor - 1), all_letter + letter_factor - 1
            most_cross, all_cross = max(most_cross, cross), all_cross + cross
            new += 1
            place += 1
        # One tile that makes a word across is listed there, and not down.
        if ends >> place & 1 and new > (1 if number >= SIZE and all_cross else 0):
            span = line.spans[count]
            count += 1
            span.key, span.line, span.start, span.length = key, number, start, place - start
            span.needs = IS_WORD if not old else needs if old == 1 else 0
            span.base = points * factor + cross_score + (BONUS if new == RACK_SIZE else 0)
            span.empties = ~filled & ((1 << place) - (1 << start))
            span.group, span.factor = new + 8 * min(old, 2), factor
            span.most_extra = most_letter * factor + most_cross
            span.other_extra = (all_letter - most_letter) * factor + all_cross - most_cross
    line.count = count


def find_spans(board: Board, number: int, runs: Runs) -> None:
    line = board.lines[number]
    line.stale = line.count = 0
    anchors = line.filled | line.crossed
    if not board.key and number == CENTRE:
        anchors = 1 << CENTRE
    if not anchors:
        return
    _study_runs(board, number, runs)
    # A word starts after an empty square, with an anchor among its first eight.
    near = anchors | anchors >> 1
    near |= near >> 2
    starts = (near | near >> 4) & ~(line.filled << 1)
    while starts:
        _add_spans(board, number, runs, lowest_bit(starts), anchors)
        starts &= starts - 1
