"""The kibitzer plays both sides from a position, with the unseen tiles drawn at random. We are seat 0."""

from ctypes import POINTER, c_int64, c_uint8
from typing import Annotated

from arena.engines.native import I16, I64, Array, Struct, entry, struct
from arena.games.crossword.engine.core.board import EXCHANGE, PASS, Board, copy_board, place_move
from arena.games.crossword.engine.core.finder import Finder, Found, copy_found
from arena.games.crossword.engine.core.generator import find_best
from arena.games.crossword.engine.core.parts import BAG_NOT_EMPTY
from arena.games.crossword.engine.core.racks import UNIT, points_of, size_of, with_tile
from arena.games.crossword.engine.core.replies import SIDE_BY_SIDE, Replies, find_reply, set_move, set_rack
from arena.games.crossword.engine.core.search import Search, glance
from arena.games.crossword.engine.core.widths import MOST_TILES, TILE_BITS, TILE_MASK
from arena.games.crossword.rules import SCORELESS_TURNS
from arena.games.crossword.tiles import RACK_SIZE

_BATCH = 32  # iterations whose first replies are found together
_LOW_BITS = (1 << 32) - 1
_TILES = Annotated[Array[int], c_uint8 * MOST_TILES]
Racks = Annotated[Array[int], POINTER(c_int64)]
_BY_SEAT = Annotated[Array[int], c_int64 * 2]


@struct
class Game(Struct):
    """The seats draw from opposite ends of the bag, so what one takes does not shift the other's draws."""

    bag: _TILES
    low: I64  # the bag is from here
    high: I64  # to just before here
    racks: _BY_SEAT
    leaves: _BY_SEAT  # the value of each seat's last leave
    spread: I64  # what seat 0 has scored, less what seat 1 has
    scoreless: I64
    over: I64
    stream: I64  # of random numbers
    drawn: I64  # from that stream


@struct
class Step(Struct):
    rack: I64
    found: Found


@struct
class Trial(Struct):
    """How one iteration ended."""

    value: I64
    bag: I16  # the number of tiles, or -1 if the game is over
    turns: I16  # after the candidate
    late_turns: I16  # of ours among them, with one to six tiles in the bag
    ender: I16  # 1 if we began an endgame that was not searched, and -1 if the rival did


@struct
class Simulation(Struct):
    finder: Finder
    game: Game
    start: Board
    replies: Replies
    answers: Annotated[Array[Found], Found * (SIDE_BY_SIDE * _BATCH)]  # by candidate, then iteration
    bags: Annotated[Array[int], c_int64 * SIDE_BY_SIDE]  # their sizes, after each candidate
    board: Board
    unseen: _TILES
    unseen_count: I64
    scoreless: I64
    plies: I64
    # An endgame that the kibitzer's play would leave close is searched with so much work, if any.
    search: Annotated[Array[Search], POINTER(Search)]
    endgame_work: I64
    lead: I64
    seed: I64
    known: Racks  # by iteration, what the rival holds at least
    known_count: I64
    order: _TILES
    shuffles: I64  # which of them `order` is


Candidates = Annotated[Array[Found], POINTER(Found)]
Trials = Annotated[Array[Trial], POINTER(Trial)]
Steps = Annotated[Array[Step], POINTER(Step)]


def _mixed(number: int) -> int:
    """A hash of 32 bits."""
    number &= _LOW_BITS
    number = (number ^ number >> 16) * 0x21F0AAAD & _LOW_BITS
    number = (number ^ number >> 15) * 0x735A2D97 & _LOW_BITS
    return number ^ number >> 15


def start_stream(game: Game, seed: int, number: int) -> None:
    game.stream, game.drawn = _mixed(_mixed(seed + 1) + number), 0


def random_below(game: Game, limit: int) -> int:
    game.drawn += 1
    return _mixed(game.stream ^ _mixed(game.drawn)) * limit >> 32


def shuffle(game: Game, tiles: _TILES, count: int) -> None:
    for place in range(1, count):
        other = random_below(game, place + 1)
        tiles[place], tiles[other] = tiles[other], tiles[place]


def refill(game: Game, seat: int, rack: int) -> None:
    for _ in range(min(RACK_SIZE - size_of(rack), game.high - game.low)):
        rack = with_tile(rack, game.bag[game.low if seat else game.high - 1])
        game.low += seat
        game.high -= 1 - seat
    game.racks[seat] = rack


def _put_back(game: Game, seat: int, tiles: int) -> None:
    while tiles:
        game.low -= seat
        game.high += 1 - seat
        place = game.low + random_below(game, game.high - game.low)
        game.bag[game.low if seat else game.high - 1] = game.bag[place]
        game.bag[place] = tiles & TILE_MASK
        tiles >>= TILE_BITS


def make_move(game: Game, seat: int, found: Found) -> None:
    """All but putting its tiles on the board."""
    sign = 1 - 2 * seat
    refill(game, seat, found.kept)
    if EXCHANGE < found.move < PASS:
        _put_back(game, seat, found.move - EXCHANGE)
    game.spread += sign * found.score
    game.leaves[seat] = found.leave
    game.scoreless = 0 if found.move < EXCHANGE else game.scoreless + 1
    if not game.racks[seat]:
        game.spread += sign * 2 * points_of(game.racks[1 - seat])
        game.over = 1
    elif game.scoreless == SCORELESS_TURNS:
        game.spread += points_of(game.racks[1]) - points_of(game.racks[0])
        game.over = 1


def choose_move(game: Game, finder: Finder, board: Board, seat: int) -> None:
    bag = game.high - game.low
    rival_points = BAG_NOT_EMPTY if bag else points_of(game.racks[1 - seat])
    find_best(finder, board, game.racks[seat], rival_points, bag >= RACK_SIZE)


def _deal(simulation: Simulation, iteration: int) -> None:
    """One shuffle serves several iterations, turned by a rack each time, so luck evens out sooner."""
    game, count = simulation.game, simulation.unseen_count
    turns = max(1, count // RACK_SIZE)
    if simulation.shuffles != iteration // turns:
        simulation.shuffles = iteration // turns
        for place in range(count):
            simulation.order[place] = simulation.unseen[place]
        start_stream(game, simulation.seed, 2 * (iteration // turns))
        shuffle(game, simulation.order, count)
    turned = iteration % turns * RACK_SIZE
    for place in range(count):
        game.bag[place] = simulation.order[place + turned - (count if place + turned >= count else 0)]
    game.low, game.high, game.scoreless = 0, count, simulation.scoreless
    game.spread = game.over = game.leaves[1] = 0
    start_stream(game, simulation.seed, 2 * iteration + 1)
    known = rest = simulation.known[iteration % simulation.known_count]
    while rest:
        place = game.low
        while game.bag[place] != rest & TILE_MASK:
            place += 1
        game.bag[place] = game.bag[game.low]
        game.low += 1
        rest >>= TILE_BITS
    if known:  # taking the first of each tile has left the others late in the bag
        for place in range(game.low + 1, count):
            other = game.low + random_below(game, place + 1 - game.low)
            game.bag[place], game.bag[other] = game.bag[other], game.bag[place]
    refill(game, 1, known)


def _answer(simulation: Simulation, moves: int, first: int, count: int) -> None:
    """Finds the rival's replies to those candidates that leave tiles in the bag."""
    replies, finder = simulation.replies, simulation.finder
    for index in range(count):
        _deal(simulation, first + index)
        set_rack(replies, finder, simulation.start, simulation.game.racks[1])
        for move in range(moves):
            if simulation.bags[move]:
                find_reply(replies, finder, move, simulation.bags[move] >= RACK_SIZE)
                copy_found(simulation.answers[move * _BATCH + index], finder.best)


def _play_on(
    simulation: Simulation, move: int, answer: Found, trial: Trial, steps: Steps, first: int, kept: int
) -> None:
    """From the turn after a candidate."""
    game, best, board, turns = simulation.game, simulation.finder.best, simulation.board, 0
    copy_board(board, simulation.replies.boards[move])
    trial.late_turns = trial.ender = 0
    while not game.over and (turns < simulation.plies or game.low == game.high):
        seat, bag = 1 - turns % 2, game.high - game.low
        sign = 1 - 2 * seat
        if turns:
            place_move(board, best.move)
        if simulation.endgame_work and not bag:
            racks, lead = game.racks, sign * (simulation.lead + game.spread)
            gain = glance(
                simulation.search[0], board, racks[seat], racks[1 - seat], lead, simulation.endgame_work
            )
            game.spread, game.over = game.spread + sign * gain, 1
            break
        trial.late_turns += (seat == 0) & (0 < bag < RACK_SIZE)
        trial.ender = trial.ender or sign * (bag == 0)
        if turns or not simulation.bags[move]:
            choose_move(game, simulation.finder, board, seat)
        else:
            copy_found(best, answer)
        if turns < kept:
            steps[first + turns].rack = game.racks[seat]
            copy_found(steps[first + turns].found, best)
        make_move(game, seat, best)
        turns += 1
    trial.value = game.spread * UNIT + (0 if game.over else game.leaves[0] - game.leaves[1])
    trial.bag, trial.turns = -1 if game.over else game.high - game.low, turns


@entry
def play_out(
    simulation: Simulation,
    candidates: Candidates,
    moves: int,
    first: int,
    count: int,
    trials: Trials,
    steps: Steps,
    kept: int,
) -> None:
    """Iterations from `first` on, by candidate and then by iteration. The first `kept` turns go to `steps`.

    Once the bag is empty no leave has a value, so such an iteration is played to the end of the game.
    """
    game, simulation.shuffles = simulation.game, -1
    for group in range(0, moves, SIDE_BY_SIDE):
        size = min(SIDE_BY_SIDE, moves - group)
        for move in range(size):
            candidate = candidates[group + move]
            set_move(simulation.replies, simulation.finder, simulation.start, move, candidate.move)
            _deal(simulation, first)
            make_move(game, 0, candidate)
            simulation.bags[move] = 0 if game.over else game.high - game.low
        for done in range(0, count, _BATCH):
            batch = min(_BATCH, count - done)
            _answer(simulation, size, first + done, batch)
            for move in range(size):
                for index in range(batch):
                    _deal(simulation, first + done + index)
                    make_move(game, 0, candidates[group + move])
                    row, answer = (
                        (group + move) * count + done + index,
                        simulation.answers[move * _BATCH + index],
                    )
                    _play_on(simulation, move, answer, trials[row], steps, row * kept, kept)
