"""Crossword games played in this process, with something of everything that the viewer shows."""

from arena.games.crossword.game import GAME
from arena.games.crossword.moves import PASS, Exchange
from arena.games.crossword.search import best_play
from arena.games.crossword.state import GameState
from arena.model.record import Fault
from arena.store.packing import pack
from arena.store.plan import Entrant, Plan, Table
from tests.crossword.playing import common
from tests.stats.made_up import LIMITS, SEED, store

NAMES = [
    "Introduction to Algorithms 2026 Team Alpha",
    "Introduction to Algorithms 2026 Team Beta",
    "צוות (7)",
]
EXCHANGE_TURN, FAULT_TURN = 3, 6  # in game 0
PASSED_OUT = 1  # a game that ends by six passes
DETAIL = "QZX is not on the word list"


def play(plan, position, lexicon):
    table = plan.tables[0]
    bots = [(position // 2 + seat) % len(plan.bots) for seat in range(2)][:: -1 if position % 2 else 1]
    record = table.new_record(position, [plan.names[bot] for bot in bots])
    state = GameState(lexicon, table.deal(plan.seed, position))
    while not state.over:
        turn, rack = len(state.turns) + 1, state.racks[state.seat]
        if (position, turn) == (0, EXCHANGE_TURN):
            state.make(Exchange(rack[-3:]))
        elif (position, turn) == (0, FAULT_TURN):
            record.faults.append(Fault(state.seat, (turn,), "illegal", DETAIL))
            state.make(PASS)
        else:
            state.make(
                PASS if position == PASSED_OUT and turn > 2 else best_play(lexicon, state.board, rack) or PASS
            )
    record.turns, record.left, record.rules = state.turns, state.racks, state.rules
    return pack(GAME, 0, position, bots, record)


def store_league(folder, games=6, lexicon=None):
    lexicon = lexicon or common()
    bots = tuple(Entrant(name, "0" * 64, True, LIMITS | {"cores": None}, {}) for name in NAMES)
    table = Table(GAME, "league", GAME.table_settings(2), games, duplicate=True, drawn=True)
    plan = Plan(SEED, bots, (table,), lexicon.label, "1.0.0")
    return store(folder, plan, [play(plan, position, lexicon) for position in range(games)], lexicon)
