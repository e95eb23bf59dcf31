"""Take one to three stones in turn. The **last stone** wins."""

from arena.api import Game, Setting, State


class Nim(State):
    def __init__(self, players, settings, dice):
        self.heap, self.turn = settings["heap"], 0

    def to_move(self):
        return [self.turn] if self.heap else []

    def observation(self, seat):
        return str(self.heap)

    def legal_moves(self, seat):
        return [str(n) for n in range(1, min(3, self.heap) + 1)]

    def apply(self, moves):
        self.heap, self.turn = self.heap - int(moves[self.turn]), 1 - self.turn

    def scores(self):
        return [int(seat != self.turn) for seat in (0, 1)]


GAME = Game(name="nim", state=Nim, players=range(2, 3), settings=[Setting("heap", 21, range(1, 1001))])
