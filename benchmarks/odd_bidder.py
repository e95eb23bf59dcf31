"""Opponents for strength.py that name their best word, but bid oddly.

python3 odd_bidder.py zero|all-in|constant-30|raiser
"""

import sys

from player import Player


class Constant(Player):
    def __init__(self, amount):
        self.amount = amount

    def bid(self, state, letter):
        return self.amount


class Raiser(Player):
    """Bids just under the best rival bid that it last saw for the letter, to make the winner pay in full."""

    def on_game(self, state):
        self.last_best = {}

    def on_sale(self, state, sale):
        rivals = [bid for seat, bid in enumerate(sale.bids) if bid is not None and seat != state.seat]
        if rivals:
            self.last_best[sale.letter] = max(rivals)

    def bid(self, state, letter):
        return self.last_best.get(letter, 5) - 1


BIDDERS = {"zero": Constant(0), "all-in": Constant(10**9), "constant-30": Constant(30), "raiser": Raiser()}

if __name__ == "__main__":
    BIDDERS[sys.argv[1]].run()
