"""The model of what a full rack is worth: its features, the self-play that measures them, and its leaves.

A rack is worth the sum of its features' weights. A leave is worth the mean over all that could be drawn to
it, less what a whole new rack is worth.
"""

from ctypes import POINTER, c_int32, c_int64, c_uint8
from math import comb
from typing import Annotated
from unicodedata import normalize

from arena.engines.native import Array, Struct, entry, loaded, lowest_bit, struct
from arena.games.crossword.engine.core import RULES
from arena.games.crossword.engine.core.board import Board, clear_board, place_move
from arena.games.crossword.engine.core.finder import Finder
from arena.games.crossword.engine.core.generator import find_best
from arena.games.crossword.engine.core.parts import BAG_NOT_EMPTY
from arena.games.crossword.engine.core.playout import (
    Game,
    choose_move,
    make_move,
    random_below,
    refill,
    shuffle,
    start_stream,
)
from arena.games.crossword.engine.core.racks import (
    COUNTS,
    LEAVES,
    LETTERS,
    ORDER,
    RANK_STEP,
    UNIT,
    rank_of,
    tile_at,
    with_tile,
)
from arena.games.crossword.engine.core.tables import IS_WORD, Tables
from arena.games.crossword.engine.core.widths import BLANK, KINDS, MOST_TILES
from arena.games.crossword.tiles import RACK_SIZE, full_bag

# The features, by the number of the first of each kind. Single tiles and pairs have their ranks.
TRIPLES = comb(BLANK + 2, 2)  # by tile: each copy past the second
BALANCES = TRIPLES + BLANK + 1  # by blanks, of which two count at most, * 8 + vowels
BINGOS = BALANCES + 24  # by (blanks * 2 + whether it spells a seven) * BANDS + its band for eights
BANDS = 12  # of the share of a full bag's tiles with which it spells an eight
FEATURES = BINGOS + 6 * BANDS
# Only a freak board scores more, and the value of a leave must fit 32 bits.
_MOST_OBSERVED = 5000 * UNIT

_roots = [(100 * tiles / len(full_bag(RULES))) ** 0.5 for tiles in range(MOST_TILES)]
_BAND = loaded("bands", c_uint8, [min(BANDS - 1, round(root * 1.2)) for root in _roots])
# In another script the pairs stand in for the count of vowels.
_IS_VOWEL = loaded("vowels", c_uint8, [normalize("NFD", tile)[0] in "AEIOUÆØ" for tile in ORDER])
_NUMBERS = Annotated[Array[int], POINTER(c_int64)]
_VALUES = Annotated[Array[int], POINTER(c_int32)]
_LIST = Annotated[Array[int], c_int64 * 128]


@struct
class Features(Struct):
    of_rack: _LIST


@struct
class SelfPlay(Struct):
    finder: Finder
    board: Board
    game: Game
    features: Features
    # The sums that least squares needs.
    products: Annotated[Array[int], c_int64 * (FEATURES * FEATURES)]
    equities: Annotated[Array[int], c_int64 * FEATURES]
    # By the tiles in the bag: how often a turn began so, and the sum and the sum of squares of the mover's
    # gain from there to the end, beyond what the two last leaves promised.
    visits: Annotated[Array[int], c_int64 * MOST_TILES]
    gains: Annotated[Array[int], c_int64 * MOST_TILES]
    squares: Annotated[Array[int], c_int64 * MOST_TILES]
    stages: _LIST  # of each turn of the present game
    leads: _LIST


def _list_features(features: Features, tables: Tables, rack: int) -> int:
    """Returns how many. One that the rack has twice is listed twice."""
    found, count, blanks, vowels = features.of_rack, 0, 0, 0
    for place in range(RACK_SIZE):
        tile = tile_at(rack, place)
        blanks += tile == BLANK
        vowels += _IS_VOWEL[tile]
        if place == 0 or tile != tile_at(rack, place - 1):
            found[count] = tile
            count += 1
            for later in range(place + 1, RACK_SIZE):
                other = tile_at(rack, later)
                found[count] = tile + RANK_STEP[KINDS + other]
                count += (later == place + 1) | (other != tile_at(rack, later - 1))
        elif place > 1 and tile == tile_at(rack, place - 2):
            found[count] = TRIPLES + tile
            count += 1
    spells, eights = tables.spells[rank_of(rack)], 0
    letters = spells & LETTERS
    while letters:
        eights += COUNTS[lowest_bit(letters)]
        letters &= letters - 1
    blanks = min(blanks, 2)
    found[count] = BALANCES + blanks * 8 + vowels
    found[count + 1] = BINGOS + (blanks * 2 + (spells & IS_WORD)) * BANDS + _BAND[eights]
    return count + 2


@entry
def expand(
    features: Features, tables: Tables, weights: _NUMBERS, values: _VALUES, rack: int, size: int
) -> int:
    """The mean worth of the racks that can be drawn to this one. `values` keeps it by rank; 0 is unknown."""
    rank, total = rank_of(rack), 0
    if size == RACK_SIZE:
        for index in range(_list_features(features, tables, rack)):
            total += weights[features.of_rack[index]]
    else:
        # The rack's share in the rank of what is drawn, where `place` of its tiles come before the new one.
        share = place = unseen = 0
        for index in range(size):
            share += RANK_STEP[(index + 1) * KINDS + tile_at(rack, index)]
        for tile in range(1, BLANK + 1):
            left = COUNTS[tile]
            while tile_at(rack, place) == tile:
                share += RANK_STEP[place * KINDS + tile] - RANK_STEP[(place + 1) * KINDS + tile]
                place, left = place + 1, left - 1
            if left:
                unseen += left
                known = values[share + RANK_STEP[place * KINDS + tile]]
                total += left * (
                    known or expand(features, tables, weights, values, with_tile(rack, tile), size + 1)
                )
        total //= unseen
    values[rank] = total | 1
    return total | 1


@entry
def subtract_first(values: _VALUES) -> None:
    """Makes the values of leaves out of what `expand` has left, to the thousandth of a point."""
    new_rack = values[0]
    for rank in range(LEAVES):
        values[rank] = (values[rank] - new_rack + 5) // 10 * 10


def _observe(play: SelfPlay, rack: int) -> None:
    """Counts the equity of the move that has just been found for this rack."""
    found, best = play.features.of_rack, play.finder.best
    count = _list_features(play.features, play.board.tables, rack)
    for index in range(count):
        play.equities[found[index]] += min(best.score * UNIT + best.leave, _MOST_OBSERVED)
        for other in range(count):
            play.products[found[index] * FEATURES + found[other]] += 1


def _observe_new_rack(play: SelfPlay) -> None:
    """One drawn from the bag, since the racks of good play show too little of the bad leaves."""
    game, rack, taken, size = play.game, 0, 0, 0
    while size < RACK_SIZE:
        place = random_below(game, min(game.high - game.low, 62))
        if not taken >> place & 1:
            rack, taken, size = with_tile(rack, game.bag[game.low + place]), taken | 1 << place, size + 1
    find_best(play.finder, play.board, rack, BAG_NOT_EMPTY, 1)
    _observe(play, rack)


def _start_game(game: Game) -> None:
    game.low = game.high = game.spread = game.scoreless = game.over = game.leaves[0] = game.leaves[1] = 0
    for tile in range(1, BLANK + 1):
        for _ in range(COUNTS[tile]):
            game.bag[game.high] = tile
            game.high += 1
    shuffle(game, game.bag, game.high)
    refill(game, 0, 0)
    refill(game, 1, 0)


@entry
def play_games(play: SelfPlay, seed: int, first: int, count: int) -> None:
    game = play.game
    for number in range(first, first + count):
        start_stream(game, seed, number)
        _start_game(game)
        clear_board(play.board)
        turns = 0
        while not game.over and turns < 128:
            seat, bag = turns % 2, game.high - game.low
            play.stages[turns] = bag
            play.leads[turns] = game.spread + (game.leaves[0] - game.leaves[1] + UNIT // 2) // UNIT
            if bag >= 2 * RACK_SIZE:
                _observe_new_rack(play)
            choose_move(game, play.finder, play.board, seat)
            if bag >= RACK_SIZE:
                _observe(play, game.racks[seat])
            place_move(play.board, play.finder.best.move)
            make_move(game, seat, play.finder.best)
            turns += 1
        for turn in range(turns):
            gain = (game.spread - play.leads[turn]) * (1 - 2 * (turn % 2))
            play.visits[play.stages[turn]] += 1
            play.gains[play.stages[turn]] += gain
            play.squares[play.stages[turn]] += gain * gain
