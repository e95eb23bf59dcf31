"""Usage: mock_bot.py [--echo] [ORDER...]. One order for each of its turns in a game; the last goes on.

An order is `best`, `exchange`, `crash`, `hang`, `sleep`, or the text to reply.
"""

import sys
import time

from crossword import Player

ORDERS = [order for order in sys.argv[1:] if order != "--echo"] or ["best"]


class Mock(Player):
    def on_game(self, state):
        self.told = state.board

    def on_turn(self, state, turn):
        self.told = self.told.after(turn)

    def move(self, state):
        assert self.told.rows == state.board.rows, "the notices and the request differ"
        order = ORDERS[min(len(state.turns) // 2, len(ORDERS) - 1)]
        if order == "crash":
            sys.exit("my last words")
        time.sleep({"hang": 60, "sleep": 1}.get(order, 0))
        if order in ("best", "sleep"):
            return state.board.best_play(state.rack)
        return f"exchange {state.rack[-2:]}" if order == "exchange" else order


def heard():
    for line in sys.stdin:
        print(line, end="", file=sys.stderr)
        yield line


Mock().run(heard() if "--echo" in sys.argv else None)
