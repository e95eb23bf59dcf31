"""All spend one card at once on each prize, and the highest card that nobody else played takes it."""

from arena.api import Game, Setting, State


class Prizes(State):
    def __init__(self, players, settings, dice):
        self.prizes = list(range(1, settings["rows"] + 1))
        if settings["order"] == "Shuffled":
            dice.shuffle(self.prizes)
        self.hands = [sorted(self.prizes) for _ in range(players)]
        self.won = [0] * players

    def to_move(self):
        return range(len(self.hands) if self.prizes else 0)

    def observation(self, seat):
        return f"prize {self.prizes[-1] if self.prizes else '-'} ♠ won {' '.join(map(str, self.won))}"

    def legal_moves(self, seat):
        return (f"♠{card}" for card in self.hands[seat])

    def apply(self, moves):
        print("a line that its author left in")
        cards = [int(moves[seat][1:]) for seat in sorted(moves)]
        for hand, card in zip(self.hands, cards, strict=True):
            hand.remove(card)
        prize = self.prizes.pop()
        if alone := [card for card in cards if cards.count(card) == 1]:
            self.won[cards.index(max(alone))] += prize

    def scores(self):
        return self.won


SETTINGS = [Setting("rows", 5, range(1, 14)), Setting("order", "Shuffled", ["Shuffled", "rising"])]
GAME = Game(name="prizes", state=Prizes, players=range(2, 5), settings=SETTINGS, title="Prize cards")
