"""What happened in one game. Lists of players are by seat."""

from typing import Any, NamedTuple

from arena.games.crossword.moves import Move


class Turn(NamedTuple):
    seat: int
    rack: str  # before the move
    move: Move  # what counted

    @property
    def score(self) -> int:
        return self.move.score

    def exported(self) -> dict[str, Any]:
        return {"seat": self.seat, "rack": self.rack, "move": str(self.move), "score": self.score}
