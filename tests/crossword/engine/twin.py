"""The generator and the endgame again, slow and obvious: they ask the referee, and share nothing else."""

from collections import defaultdict
from contextlib import suppress
from functools import cache
from itertools import product

from arena.games.crossword.board import Board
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
    found, following, squares, grid = {}, next_letters(words), board.squares, board.grid
    side, down = grid.side, grid.down

    def is_by_a_tile(square):
        return square == grid.centre or any(
            squares[square + step] not in "./" for step in (-down, -1, 1, down)
        )

    anchors = set(filter(is_by_a_tile, range(side * down)))

    @cache
    def crossable(square, step):
        runs = {letter: board.run(square, step, letter)[1].upper() for letter in board.rules.tiles.letters}
        return {letter for letter, run in runs.items() if run == letter or run in words}

    def spell(start, step, word, left):
        square, begun = start + step * len(word), word.upper()
        if begun in words and left != rack and anchors.intersection(range(start, square, step)):
            with suppress(IllegalMove):
                play = fit(board, Placement(*divmod(start, down), step == 1, word, word), rack, words)
                found[str(play)] = play
        if squares[square].upper() in following[begun]:
            spell(start, step, word + squares[square], left)
        letters = following[begun] if squares[square] == "." else set()
        for letter in letters & crossable(square, down + 1 - step) if square in anchors else letters:
            if letter in left:
                spell(start, step, word + letter, left.replace(letter, "", 1))
            if "?" in left:
                spell(start, step, word + letter.lower(), left.replace("?", "", 1))

    is_mirrored = board.is_empty and board.rules.board == tuple(
        map("".join, zip(*board.rules.board, strict=True))
    )
    for row, column, step in product(range(side), range(side), (1,) if is_mirrored else (1, down)):
        start, room = row * down + column, min(len(rack), side - (column if step == 1 else row))
        if squares[start - step] in "./" and anchors.intersection(range(start, start + step * room, step)):
            spell(start, step, "", rack)
    return found


def minimax(position, words):
    """The mover's gain with an empty bag, by the rules' own six passes."""

    @cache
    def plays(text, rack):
        return all_plays(Board(text, position.rules), rack, words).values()

    def gain(position, move):
        ours, theirs = without(position.rack, move.tiles), position.unseen
        if not ours or (move == PASS and position.scoreless == 5):
            ends = adjustments([ours, theirs], position.rules)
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
    state = GameState(Lexicon("any", words, kibitzer.core.rules), deal(number))
    while not state.over:
        seat, totals = state.seat, state.totals
        position = Position(
            state.board.copy(), state.racks[seat], (totals[seat], totals[1 - seat]), state.scoreless
        )
        yield position, state.racks[1 - seat]
        state.make(state.judge(str(kibitzer.best(position).move)))
