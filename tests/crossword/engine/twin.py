"""The generator and the endgame again, slow and obvious: they ask the referee, and share nothing else."""

from contextlib import suppress
from functools import cache
from itertools import product
from string import ascii_uppercase

from arena.games.crossword.board import CENTRE
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import PASS, IllegalMove
from arena.games.crossword.notation import Placement
from arena.games.crossword.rules import adjustments, fit
from arena.games.crossword.state import GameState
from arena.games.crossword.tiles import without
from tests.crossword.playing import deal


@cache
def beginnings(words):
    return {word[:length] for word in words for length in range(len(word) + 1)}


def all_plays(board, rack, words):
    """Spells the beginning of every word from every square near a tile, and lets the referee judge."""
    found, begun, squares = {}, beginnings(words), board.squares

    def is_by_a_tile(square):
        return square == CENTRE or any(squares[square + step] not in "./" for step in (-16, -1, 1, 16))

    def spell(start, step, word, left):
        here = squares[start + step * len(word)]
        if word.upper() in words and left != rack:
            with suppress(IllegalMove):
                play = fit(board, Placement(*divmod(start, 16), step == 1, word, word), rack, words)
                found[str(play)] = play
        if here == ".":
            tiles = [(tile, tile) for tile in set(left) - {"?"}]
            tiles += [("?", letter.lower()) for letter in ascii_uppercase * ("?" in left)]
        else:
            tiles = [("", here)] * (here != "/")
        for tile, letter in tiles:
            if (word + letter).upper() in begun:
                spell(start, step, word + letter, left.replace(tile, "", 1))

    for row, column, step in product(range(15), range(15), (1,) if board.is_empty else (1, 16)):
        start, room = row * 16 + column, 15 - (column if step == 1 else row)
        if any(is_by_a_tile(start + step * n) for n in range(min(room, len(rack)))):
            spell(start, step, "", rack)
    return found


def minimax(position, words):
    """The mover's gain with an empty bag, by the rules' own six passes."""

    @cache
    def plays(text, rack):
        return all_plays(type(position.board)(text), rack, words).values()

    def gain(position, move):
        ours, theirs = without(position.rack, move.tiles), position.unseen
        if not ours or (move == PASS and position.scoreless == 5):
            ends = adjustments([ours, theirs])
            return move.score + ends[0] - ends[1]
        return move.score - best(position.after(move, theirs))

    known = {}

    def best(position):
        key = str(position.board), position.rack, position.scoreless
        if key not in known:
            known[key] = max(gain(position, move) for move in [PASS, *plays(*key[:2])])
        return known[key]

    return best(position)


def self_play(kibitzer, words, number):
    """Each position of one game of the kibitzer's, with the rival's rack."""
    state = GameState(words, deal(number))
    while not state.over:
        seat, totals = state.seat, state.totals
        position = Position(
            state.board.copy(), state.racks[seat], (totals[seat], totals[1 - seat]), state.scoreless
        )
        yield position, state.racks[1 - seat]
        state.make(state.judge(str(kibitzer.best(position).move)))
