"""What a person who holds a seat is shown and asked: what a bot's request holds."""

import click

from arena.games.crossword.moves import IllegalMove
from arena.games.crossword.protocol import Situation
from arena.games.crossword.rules import SCORELESS_TURNS, judge
from arena.games.crossword.tiles import BLANK
from arena.games.crossword.views.board import board_text
from arena.games.words.lexicon import Lexicon
from arena.terminal.prompt import ask
from arena.text import plural


def ask_move(situation: Situation, lexicon: Lexicon) -> str:
    board, rack, total, rival_total, bag, scoreless = situation
    written, (across, down) = lexicon.rules.tiles.written, board.grid.openings

    def read(typed: str) -> str:
        try:
            # Without a blank, lower case can mean nothing else.
            move = judge(board, typed if BLANK in rack else typed.upper(), rack, lexicon.words, bag)
        except IllegalMove as illegal:
            raise ValueError(f"{illegal}.") from None
        return written(str(move))

    notes = [f"You have {total} and your rival {rival_total}. The bag holds {plural(bag, 'tile')}."]
    if scoreless == SCORELESS_TURNS - 1:
        notes.append("Unless you place a tile, the game ends.")
    if written(rack) != rack:
        notes.append("Type a tile of several letters with its brackets.")
    if BLANK in rack:
        notes.append("Type capitals, and a blank as its letter in lower case.")
    click.echo(f"\n{board_text(board)}\n\n    " + "\n    ".join(notes))
    return ask(f"You hold {written(rack)}. {across} ACROSS, {down} DOWN, exchange ABC or pass: ", read)
