"""Boards and games for the tests, made in this process."""

from functools import cache
from pathlib import Path
from random import Random

from arena.games.crossword.board import Board
from arena.games.crossword.moves import PASS, Exchange
from arena.games.crossword.record import GameRecord
from arena.games.crossword.rules import WORD_RULES, judge
from arena.games.crossword.search import best_play
from arena.games.crossword.state import GameState
from arena.games.words.loading import load_wordlist
from arena.model.luck import Deal


@cache
def common():
    return load_wordlist("common", Path(), WORD_RULES)[0]


def board_after(*moves):
    board = Board()
    for move in moves:
        board.place(judge(board, move))
    return board


def deal(number):
    return Deal(2026, "league", None, number)


def record_of(state, number=0):
    return GameRecord("league", {"players": 2}, number, number, ["ann", "bob"], state.turns, state.racks)


@cache
def played(number):
    """A whole game of highest scores, with some exchanges and passes. Do not change it."""
    state, dice = GameState(common(), deal(number)), Random(number)
    while not state.over:
        rack, roll = state.racks[state.seat], dice.random()
        if roll < 0.15 and len(state.bag) >= 7:
            state.make(Exchange(rack[: dice.randint(1, 7)]))
        else:
            state.make((roll < 0.95 and best_play(common(), state.board, rack)) or PASS)
    return record_of(state, number)
