"""A bot for any game in one file. The game's own page says what its observations mean."""

from plain import Player


class Starter(Player):
    def move(self, state):
        # state.observation is all that your seat may know, and state.settings the table's settings.
        return state.dice.choice(state.legal_moves)


if __name__ == "__main__":
    Starter().run()
