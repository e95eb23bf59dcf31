"""A move as the page sends it: in the usual notation, or as tiles on squares, such as `H8=A I8=t`."""

from arena.games.crossword.board import ACROSS, Board
from arena.games.crossword.moves import IllegalMove, Reason, coordinate


def notation(board: Board, typed: str) -> str:
    if "=" not in typed:
        return typed
    grid, tiles = board.grid, {}
    for name, _, letter in (part.partition("=") for part in board.rules.tiles.read(typed).split()):
        if name not in grid.coordinates or len(letter) != 1:
            raise IllegalMove(Reason.UNREADABLE, "a tile on a square is written as H8=A")
        row, column, _ = grid.coordinates[name]
        tiles[row * grid.down + column] = letter
    first, last = min(tiles), max(tiles)
    step = ACROSS if first // grid.down == last // grid.down else grid.down
    span = range(first, last + 1, step)
    if not set(span) >= tiles.keys():
        raise IllegalMove(Reason.UNREADABLE, "the tiles of a play lie in one row or one column")
    start, word = board.run(first, step, "".join(tiles.get(each, board.squares[each]) for each in span))
    return f"{coordinate(*divmod(start, grid.down), step == ACROSS)} {word}"
