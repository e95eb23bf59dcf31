"""The board in a terminal."""

import os
import sys
from itertools import zip_longest

import click

from arena.games.crossword.board import Board
from arena.games.crossword.moves import COLUMNS, Play

# The signs that the game's programs have long used. Letters would be taken for tiles.
_SIGNS = {".": ".", "d": "'", "t": '"', "q": "^", "D": "-", "T": "=", "Q": "~"}
_COLOURS = {
    ".": "bright_black",
    "d": "cyan",
    "t": "blue",
    "q": "green",
    "D": "magenta",
    "T": "red",
    "Q": "bright_red",
}
_MEANINGS = {
    "Q": "quadruple word",
    "T": "triple word",
    "D": "double word",
    "q": "quadruple letter",
    "t": "triple letter",
    "d": "double letter",
}


def board_text(board: Board, last: Play | None = None) -> str:
    """With a legend, and in colour at a terminal."""
    lines = draw_board(board, last, colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR"))
    legend = [
        f"{_SIGNS[each]} {meaning}" for each, meaning in _MEANINGS.items() if each in board.grid.premiums
    ]
    legend += ["a-z a blank", "[ ] just played"] if last else ["a-z a blank"]
    beside = zip_longest(lines, ["", *legend], fillvalue="")
    return "\n".join(f"{line:{len(lines[0])}}   {meaning}".rstrip() for line, meaning in beside)


def draw_board(board: Board, last: Play | None = None, colour: bool = False) -> list[str]:
    """Lines of equal width. The tiles of the `last` play, which is on the board, stand in brackets.

    So a tile of several letters has none here, and widens its column.
    """
    new = {(row, column) for row, column, _ in last.squares()} if last else set()
    rows = [[board.rules.tiles.written(tile).strip("[]") for tile in row] for row in board.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [f"   {' '.join(map(str.ljust, COLUMNS, widths))} "]
    for row, letters in enumerate(rows):
        line = f"{row + 1:2}"
        for column, letter in enumerate(letters):
            is_new, premium = (row, column) in new, board.rules.board[row][column]
            sign = (_SIGNS[premium] if letter == "." else letter).ljust(widths[column])
            if colour and letter == ".":
                sign = click.style(sign, fg=_COLOURS[premium])
            elif colour:
                sign = click.style(sign, fg="yellow" if is_new else None, bold=True)
            line += _between((row, column - 1) in new, is_new) + sign
        lines.append(line + _between((row, len(letters) - 1) in new, False))
    return lines


def _between(new_before: bool, new_after: bool) -> str:
    return " " if new_before == new_after else "[" if new_after else "]"
