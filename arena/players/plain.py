"""Write a bot in Python for a game in one file: subclass `Player`, return a legal move, and call `run`.

    from plain import Player

    class Last(Player):
        def move(self, state):
            return state.legal_moves[-1]

    Last().run()

This one file is the whole library. It needs Python 3.9 or later and nothing else, so copy it
next to your bot. It comes from seven-letter-arena, under the MIT licence.
"""

from __future__ import annotations

import sys
from random import Random

TYPE_CHECKING = False  # importing `typing` would slow every start
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import TextIO

__all__ = ["Player", "State"]


class State:
    """All that your bot has been told. The library updates it in place."""

    def __init__(self) -> None:
        self.game = ""  # its name
        # Fixed for a game.
        self.seat = 0  # from 0
        self.players = 0
        self.seed = 0
        self.dice = Random(0)  # seeded for this game: use no others, and your games can be repeated exactly
        self.settings: dict[str, int | str] = {}
        # For each move.
        self.observation = ""
        self.legal_moves: list[str] = []
        self.time_limit = 0.0  # seconds for the present request
        self.time_bank = 0.0  # seconds that you may still overrun by in this game
        # At the end.
        self.scores: list[int] = []


class Player:
    """Override `move`, and any of the other methods that you need. One player may play many games."""

    def move(self, state: State) -> object:
        """One of `state.legal_moves`."""
        raise NotImplementedError(f"{type(self).__name__} needs a method move(self, state)")

    def setup(self, state: State) -> None:
        """Called once, before any game and on the start-up clock: the place for slow work."""

    def on_game(self, state: State) -> None:
        """A game has begun, and its settings are known."""

    def on_end(self, state: State) -> None:
        """The game has ended with `state.scores`."""

    def run(self, lines: Iterable[str] | None = None, replies: TextIO | None = None) -> None:
        """Play until the arena says quit. Meanwhile `print` goes to your log, and cannot spoil a reply.

        To drive a player from a test, pass the arena's lines and a stream for the replies.
        """
        if lines is None:
            lines = (line.decode() for line in sys.stdin.buffer)
        if replies is None:
            replies = open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        stdout, sys.stdout = sys.stdout, sys.stderr
        try:
            _converse(self, lines, replies)
        finally:
            sys.stdout = stdout


def _converse(player: Player, lines: Iterable[str], replies: TextIO) -> None:
    """Lines and fields that are not known here are ignored: that is how the protocol grows."""
    state, is_set_up, is_new_game = State(), False, False
    for line in lines:
        verb, *fields = line.split() or [""]
        if is_new_game and verb in ("move", "final"):
            is_new_game = False
            player.on_game(state)
        if verb == "move":
            state.time_limit = int(fields[1]) / 1000
            state.observation = "".join(line.rstrip("\r\n").split(" ", 3)[3:])
            print("move", fields[0], player.move(state), file=replies, flush=True)
        elif verb == "ready":
            if not is_set_up:
                is_set_up = True
                player.setup(state)
            print("ready", fields[0], file=replies, flush=True)
        elif verb == "legal":
            state.legal_moves = fields
        elif verb == "game":
            state.seat, state.players, state.seed = map(int, fields[:3])
            state.dice, state.settings, state.scores, is_new_game = Random(state.seed), {}, [], True
        elif verb == "setting":
            state.settings[fields[0]] = int(fields[1]) if fields[1].lstrip("-").isdecimal() else fields[1]
        elif verb == "final":
            state.scores.append(int(fields[1]))
        elif verb == "over":
            player.on_end(state)
        elif verb == "bank":
            state.time_bank = int(fields[0]) / 1000
        elif verb == "hello":
            state.game = fields[1]
        elif verb == "quit":
            return
