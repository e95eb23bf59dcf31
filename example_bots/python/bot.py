"""A Seven Letter Word bot. Its strategy is `bid` and `word`; player.py shows all that `state` knows.

Whatever you print goes to the bot's log.
"""

from __future__ import annotations

from player import Player, State


class Bot(Player):
    def bid(self, state: State, letter: str) -> int:
        """Pay for the letters that sevens are made of, but not for a second copy."""
        if letter in state.rack:
            return 0
        return min(6 if letter in "AEILNRST" else 2, state.points)

    def word(self, state: State) -> str | None:
        """The word that scores most, or None."""
        return state.best_word(state.rack)

    def setup(self, state: State) -> None:
        """Slow work goes here, before the games. The first search for a word has to read the list."""
        state.best_word("")


if __name__ == "__main__":
    Bot().run()
