"""Each holds a secret number. One may raise the stake, the other may give up, and the higher number wins."""

from arena.api import Game, State


class Bluff(State):
    def __init__(self, players, settings, dice):
        self.numbers, self.said = dice.sample(range(100_000, 1_000_000), 2), []

    def to_move(self):
        return [len(self.said)] if self.said in ([], ["raise"]) else []

    def observation(self, seat):
        return " ".join([str(self.numbers[seat]), *self.said])

    def legal_moves(self, seat):
        return ["fold", "call"] if self.said else ["check", "raise"]

    def apply(self, moves):
        self.said += moves.values()

    def scores(self):
        lead = 1 if "fold" in self.said or self.numbers[0] > self.numbers[1] else -1
        stake = 2 if "call" in self.said else 1
        return [lead * stake, -lead * stake]

    def picture(self, seat):
        return f"You hold {self.numbers[seat]}.\n<b>Said:</b> {' '.join(self.said)}"


GAME = Game(name="bluff", state=Bluff, players=range(2, 3))
