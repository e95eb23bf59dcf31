"""The board in a terminal."""

import os
import sys

import click

from arena.games.crossword.board import DOWN, PREMIUMS, Board
from arena.games.crossword.moves import COLUMNS, Play

# The signs that the game's programs have long used. Letters would be taken for tiles.
_SIGNS = {".": ".", "d": "'", "t": '"', "D": "-", "T": "="}
_COLOURS = {".": "bright_black", "d": "cyan", "t": "blue", "D": "magenta", "T": "red"}
_LEGEND = (
    "= triple word",
    "- double word",
    '" triple letter',
    "' double letter",
    "a-z a blank",
    "[ ] just played",
)


def board_text(board: Board, last: Play | None = None) -> str:
    """With a legend, and in colour at a terminal."""
    lines = draw_board(board, last, colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR"))
    for row, meaning in enumerate(_LEGEND if last else _LEGEND[:-1], start=1):
        lines[row] += f"   {meaning}"
    return "\n".join(line.rstrip() for line in lines)


def draw_board(board: Board, last: Play | None = None, colour: bool = False) -> list[str]:
    """Lines of equal width. The tiles of the `last` play, which is on the board, stand in brackets."""
    new = {(row, column) for row, column, _ in last.squares()} if last else set()
    lines = [f"   {' '.join(COLUMNS)} "]
    for row, letters in enumerate(board.rows):
        line = f"{row + 1:2}"
        for column, letter in enumerate(letters):
            is_new, premium = (row, column) in new, PREMIUMS[row * DOWN + column]
            sign = _SIGNS[premium] if letter == "." else letter
            if colour and letter == ".":
                sign = click.style(sign, fg=_COLOURS[premium])
            elif colour:
                sign = click.style(sign, fg="yellow" if is_new else None, bold=True)
            line += _between((row, column - 1) in new, is_new) + sign
        lines.append(line + _between((row, len(letters) - 1) in new, False))
    return lines


def _between(new_before: bool, new_after: bool) -> str:
    return " " if new_before == new_after else "[" if new_after else "]"
