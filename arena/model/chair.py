"""A person's seat at a game, at the terminal or in the browser. It gives out only what that seat may know."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from arena.model.state import State
from arena.text import printable, shorten


class Chair:
    """This one serves any game, from its picture and its legal moves."""

    # Files for the page. A script may replace `SEAT.draw`, as arena/person/table.js describes.
    assets: Sequence[Path] = ()

    def __init__(self, state: State, seat: int) -> None:
        self.state, self.seat = state, seat

    def picture(self) -> str:
        """What the terminal shows before the prompt, if anything."""
        return printable(self.state.picture(self.seat), keep_lines=True)

    def prompt(self) -> str:
        return f"Your move in seat {self.seat} ({shorten(' '.join(self.state.legal_moves(self.seat)), 60)}): "

    def read(self, typed: str) -> str:
        """The legal answer that the person means, or ValueError with the reason."""
        legal = self.state.legal_moves(self.seat)
        meant = [typed] if typed in legal else [move for move in legal if move.lower() == typed.lower()]
        if len(meant) != 1:
            raise ValueError(f"Choose from: {' '.join(legal)}")
        return meant[0]

    def preview(self, typed: str) -> Any:
        """What the page shows of an answer that is still being typed, as JSON. It raises as `read` does."""
        return None

    def hint(self) -> str:
        return "This game has no coach."

    def unseen(self) -> str:
        return "This game tells you only what it shows."

    def actions(self) -> Mapping[str, Callable[[dict[str, Any]], Any]]:
        """Further calls for its own script, which may come at any time and on any thread."""
        return {}

    def view(self) -> Mapping[str, Any] | None:
        """For the page, as JSON. None keeps the last one, where the game can tell a waiting seat nothing."""
        if self.seat not in self.state.to_move():
            return None
        return {"picture": self.picture(), "moves": self.state.legal_moves(self.seat)}
