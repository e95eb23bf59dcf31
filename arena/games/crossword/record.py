"""What happened in one game, and its stored and exported forms. Lists of players are by seat."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from arena.games.crossword.board import Board
from arena.games.crossword.moves import Play, Turn
from arena.games.crossword.packing import pack, unpack
from arena.games.crossword.rules import PLAYERS, adjustments
from arena.games.words.house_rules import USUAL, HouseRules
from arena.model.record import Moment, Record

EXPORT_FORMAT = 2


@dataclass(slots=True)
class GameRecord(Record):
    moment_names = ("turn",)

    turns: list[Turn] = field(default_factory=list)
    left: list[str] = field(default_factory=list)  # the racks at the end; empty until then
    rules: HouseRules = USUAL

    @property
    def totals(self) -> list[int]:
        """The final ones, which count the tiles left."""
        return list(map(int.__add__, self.totals_after(len(self.turns)), adjustments(self.left, self.rules)))

    def totals_after(self, turns: int) -> list[int]:
        return [sum(turn.move.score for turn in self.turns[seat:turns:PLAYERS]) for seat in range(PLAYERS)]

    def board(self, turns: int | None = None) -> Board:
        """After that many turns, or after them all."""
        board = Board(rules=self.rules)
        for turn in self.turns[:turns]:
            if isinstance(turn.move, Play):
                board.place(turn.move)
        return board

    def reply(self, seat: int, moment: Moment) -> str:
        return self.rules.tiles.written(str(self.turns[(moment[0] or 0) - 1].move))

    def outcomes(self) -> Sequence[Sequence[int]]:
        totals, bingos = self.totals, [0] * PLAYERS
        for seat, _, move in self.turns:
            bingos[seat] += isinstance(move, Play) and move.is_bingo
        return [(total, total - totals[1 - seat], bingos[seat]) for seat, total in enumerate(totals)]

    def packed(self) -> bytes:
        return pack(self.turns, self.left, self.rules)

    def unpack(self, packed: bytes) -> None:
        self.turns, self.left, self.rules = unpack(packed)

    def exported(self) -> dict[str, Any]:
        written = self.rules.tiles.written
        return {
            "format": EXPORT_FORMAT,
            "rules": "crossword",
            "tournament": self.tournament,
            "game": self.game,
            "deal": self.deal,
            "seats": self.seats,
            "turns": [
                {"seat": seat, "rack": written(rack), "move": written(str(move)), "score": move.score}
                for seat, rack, move in self.turns
            ],
            "left": list(map(written, self.left)),
            "totals": self.totals,
            **self.exported_incidents(),
        }
