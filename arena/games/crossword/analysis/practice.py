"""A game against the engine. Its seed fixes the bag, so a turn that is taken back deals the same tiles."""

from arena.errors import ArenaError
from arena.games.crossword.analysis.edits import typed_move
from arena.games.crossword.analysis.line import Line, stored
from arena.games.crossword.analysis.tree import Game
from arena.games.crossword.engine import endings
from arena.games.crossword.engine.decency import is_decent
from arena.games.crossword.engine.endgame import KIBITZER_WORK, Budget, Endgame
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.simulation import Simulator
from arena.games.crossword.moves import PASS, Move
from arena.games.crossword.state import GameState
from arena.games.words.lexicon import Lexicon
from arena.model.luck import Deal

LEVELS = {
    "beginner": "aims at 12 points a turn",
    "casual": "aims at 22 points a turn",
    "greedy": "makes the play that scores most",
    "kibitzer": "weighs the leave, and searches the endgame",
    "simulator": "also looks two turns ahead",
}
_AIMS = {"beginner": 12, "casual": 22}
_CANDIDATES, _PLIES, _ITERATIONS = 10, 2, 200


def advance(game: Game, lexicon: Lexicon, kibitzer: Kibitzer, typed: str | None = None) -> None:
    """Makes the person's move, if there is one, and then the rival's. With the game, the practice ends."""
    practice, state = game.practice, _dealt(game, lexicon)
    assert practice

    def position() -> Position:
        game.nodes[game.at].rack = state.racks[state.seat]
        line = Line(game, lexicon.rules, game.at)
        return line.position(len(line.moments))

    def make(move: Move) -> None:
        state.make(move)
        game.add(stored(move))

    if typed is not None:
        if isinstance(move := typed_move(position(), typed), int):
            raise ArenaError("Name the tiles to exchange.")
        make(state.judge(str(move)))
    if not state.over and state.seat != practice.seat:
        make(_choose(practice.level, kibitzer, position(), practice.seed))
    if state.over:
        game.practice, game.nodes[game.at].left = None, list(state.racks)
    else:
        position()


def take_back(game: Game) -> None:
    path = game.path(game.at)
    if len(path) < 3:
        raise ArenaError("You have made no move yet.")
    game.remove(path[-2])


def _dealt(game: Game, lexicon: Lexicon) -> GameState:
    assert game.practice
    state = GameState(lexicon, Deal(game.practice.seed, "practice", None, 0))
    for number in game.path(game.at)[1:]:
        state.make(state.judge(game.nodes[number].move))
    return state


def _choose(level: str, kibitzer: Kibitzer, position: Position, seed: int) -> Move:
    moves: list[Move] = []
    if level in _AIMS or level == "greedy":
        moves = [choice.move for choice in kibitzer.moves(position, by_score=True).choices]
        if level in _AIMS:  # the shortest words are the likeliest to be known
            moves.sort(key=lambda move: abs(move.score - _AIMS[level]) + len(str(move).split()[1]))
    elif position.is_endgame:
        moves = [Endgame(kibitzer).look(position, Budget(KIBITZER_WORK)).move]
    elif level == "simulator":
        simulator = Simulator(kibitzer)
        simulator.set_up(position, _PLIES, seed)
        results = simulator.run(endings.candidates(kibitzer, position, _CANDIDATES), _ITERATIONS)
        moves = [result.choice.move for result in results]
    moves += [choice.move for choice in endings.ranked_moves(kibitzer, position, _CANDIDATES).choices]
    return next((move for move in moves if is_decent(position.board, move)), PASS)
