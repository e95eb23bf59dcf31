"""A review advises no offensive word. A table of moves keeps its place and figures, and stars it out."""

from arena.games.crossword.board import ACROSS, Board
from arena.games.crossword.moves import Move, Play
from arena.games.words.offensive import is_offensive, masked


def is_decent(board: Board, move: Move) -> bool:
    if not isinstance(move, Play):
        return True
    down = board.grid.down
    side = down if move.across else ACROSS
    crossings = [board.run(row * down + column, side, letter)[1] for row, column, letter in move.squares()]
    return not any(map(is_offensive, [move.word, *crossings]))


def said(move: Move) -> str:
    return f"{move.square} {masked(move.word)}" if isinstance(move, Play) else str(move)
