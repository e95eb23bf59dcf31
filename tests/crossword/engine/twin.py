"""The generator and the endgame again, slow and obvious: they ask the referee, and share nothing else."""

from collections import defaultdict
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
from arena.games.words.lexicon import Lexicon
from tests.crossword.playing import deal


@cache
def next_letters(words):
    following = defaultdict(set)
    for word in words:
        for length in range(len(word)):
            following[word[:length]].add(word[length])
    return following


def all_plays(board, rack, words):
    """Spells the beginning of every word from every square near a tile, and lets the referee judge."""
    found, following, squares = {}, next_letters(words), board.squares

    def is_by_a_tile(square):
        return square == CENTRE or any(squares[square + step] not in "./" for step in (-16, -1, 1, 16))

    anchors = set(filter(is_by_a_tile, range(15 * 16)))

    @cache
    def crossable(square, side):
        runs = {letter: board.run(square, side, letter)[1].upper() for letter in ascii_uppercase}
        return {letter for letter, run in runs.items() if run == letter or run in words}

    def spell(start, step, word, left):
        square, begun = start + step * len(word), word.upper()
        if begun in words and left != rack and anchors.intersection(range(start, square, step)):
            with suppress(IllegalMove):
                play = fit(board, Placement(*divmod(start, 16), step == 1, word, word), rack, words)
                found[str(play)] = play
        if squares[square].upper() in following[begun]:
            spell(start, step, word + squares[square], left)
        letters = following[begun] if squares[square] == "." else set()
        for letter in letters & crossable(square, 17 - step) if square in anchors else letters:
            if letter in left:
                spell(start, step, word + letter, left.replace(letter, "", 1))
            if "?" in left:
                spell(start, step, word + letter.lower(), left.replace("?", "", 1))

    for row, column, step in product(range(15), range(15), (1,) if board.is_empty else (1, 16)):
        start, room = row * 16 + column, min(len(rack), 15 - (column if step == 1 else row))
        if squares[start - step] in "./" and anchors.intersection(range(start, start + step * room, step)):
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
    state = GameState(Lexicon("any", words), deal(number))
    while not state.over:
        seat, totals = state.seat, state.totals
        position = Position(
            state.board.copy(), state.racks[seat], (totals[seat], totals[1 - seat]), state.scoreless
        )
        yield position, state.racks[1 - seat]
        state.make(state.judge(str(kibitzer.best(position).move)))
