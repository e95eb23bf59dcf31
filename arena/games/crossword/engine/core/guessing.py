"""Guesses at what the rival kept, and the equity that its last move would have given up with each."""

from ctypes import c_uint8
from typing import Annotated

from arena.engines.native import I64, Array, Struct, entry, struct
from arena.games.crossword.engine.core.board import Board
from arena.games.crossword.engine.core.finder import Finder
from arena.games.crossword.engine.core.generator import search_lines, take_rack
from arena.games.crossword.engine.core.parts import BAG_NOT_EMPTY, NEVER
from arena.games.crossword.engine.core.playout import Game, Racks, random_below, start_stream
from arena.games.crossword.engine.core.racks import UNIT, joined, rank_of, size_of, tile_at, with_tile
from arena.games.crossword.engine.core.widths import MOST_TILES


@struct
class Guessing(Struct):
    finder: Finder
    board: Board  # before that move
    dice: Game
    pool: Annotated[Array[int], c_uint8 * MOST_TILES]  # the tiles that a guess is made of
    pool_size: I64
    known: I64  # a rack that every leave holds besides
    hidden: I64  # how many other tiles it has
    placed: I64  # a rack; 0 for an exchange
    score: I64
    may_exchange: I64


@entry
def draw_guesses(guessing: Guessing, seed: int, size: int, guesses: Racks, count: int) -> None:
    pool = guessing.pool
    start_stream(guessing.dice, seed, -1)
    for index in range(count):
        rack = 0
        for place in range(size):
            other = place + random_below(guessing.dice, guessing.pool_size - place)
            pool[place], pool[other] = pool[other], pool[place]
            rack = with_tile(rack, pool[place])
        guesses[index] = rack


def _best_kept(guessing: Guessing, tiles: int) -> int:
    best, highest, size = 0, NEVER, size_of(tiles)
    for chosen in range(1 << size):
        kept = 0
        for place in range(size):
            if chosen >> place & 1:
                kept = with_tile(kept, tile_at(tiles, place))
        if size_of(kept) == guessing.hidden:
            value = guessing.finder.parts.leaves[rank_of(joined(kept, guessing.known))]
            if value > highest:
                best, highest = kept, value
    return best


@entry
def weigh_guesses(guessing: Guessing, guesses: Racks, slips: Racks, count: int) -> None:
    """Each becomes its whole leave. After an exchange a guess is all that was held, and its best is kept."""
    finder, board = guessing.finder, guessing.board
    finder.wants_all = 0
    for index in range(count):
        tiles = guesses[index]
        leave = joined(tiles if guessing.placed else _best_kept(guessing, tiles), guessing.known)
        rack = joined(joined(tiles, guessing.known), guessing.placed)
        lines = take_rack(finder, board, rack, BAG_NOT_EMPTY, guessing.may_exchange)
        equity = guessing.score * UNIT + finder.parts.leaves[rank_of(leave)]
        finder.floor = max(finder.floor, equity)
        search_lines(finder, board, lines)
        guesses[index], slips[index] = leave, finder.floor - equity
