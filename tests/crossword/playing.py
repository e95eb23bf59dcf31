"""Boards and games for the tests, made in this process."""

from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random

from arena.games.crossword.board import Board
from arena.games.crossword.moves import PASS, Exchange
from arena.games.crossword.record import GameRecord
from arena.games.crossword.rules import WORD_RULES, judge
from arena.games.crossword.search import best_play
from arena.games.crossword.state import GameState
from arena.games.words.house_rules import USUAL
from arena.games.words.lexicon import Lexicon
from arena.games.words.loading import load_wordlist
from arena.model.luck import Deal

# It has no symmetry, and every kind of premium.
ODD_BOARD = (
    "Q..d....T",
    "..t...q..",
    "D....d...",
    "...q...D.",
    ".t..D.d.Q",
    "T....t...",
    "..d.q...d",
    ".D....T..",
    "t...d...q",
)


@cache
def common():
    return load_wordlist("common", Path(), WORD_RULES)[0]


@cache
def respelled(rules, every=1):
    """Every so many of the common words and all the shortest, with tiles matched by how common they are."""
    english, own = (
        sorted(tiles.letters, key=tiles.counts.get, reverse=True) for tiles in (USUAL.tiles, rules.tiles)
    )
    kept = [word for place, word in enumerate(sorted(common().words)) if len(word) < 3 or place % every == 0]
    # A set may have more letters than English, so half of the words take its rarest in place of others.
    spellings = [dict(zip(english, cycle(order), strict=False)) for order in (own, own[:12] + own[:11:-1])]
    words = ("".join(map(spellings[place % 2].get, word)) for place, word in enumerate(kept))
    return Lexicon("respelled", (word for word in words if len(word) <= len(rules.board)), rules)


def board_after(*moves, rules=USUAL):
    board = Board(rules=rules)
    for move in moves:
        board.place(judge(board, move))
    return board


def deal(number):
    return Deal(2026, "league", None, number)


def record_of(state, number=0):
    return GameRecord(
        "league", {"players": 2}, number, number, ["ann", "bob"], state.turns, state.racks, state.rules
    )


@cache
def played(number, lexicon=None):
    """A whole game of highest scores, with some exchanges and passes. Do not change it."""
    lexicon = lexicon or common()
    state, dice = GameState(lexicon, deal(number)), Random(number)
    while not state.over:
        rack, roll = state.racks[state.seat], dice.random()
        if roll < 0.15 and len(state.bag) >= 7:
            state.make(Exchange(rack[: dice.randint(1, 7)]))
        else:
            state.make((roll < 0.95 and best_play(lexicon, state.board, rack)) or PASS)
    return record_of(state, number)
