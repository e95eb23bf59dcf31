"""What happened in one game. It holds what each seat was shown, so that no view needs the rules."""

import hashlib
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from arena.model.record import Moment, Record
from arena.model.settings import OPENING
from arena.model.state import State

EXPORT_FORMAT = 3
_FINGERPRINTS = 1_000_000  # a stored count stays under this


class Choice(NamedTuple):
    seat: int
    observation: str
    legal: str  # with spaces between
    picture: str | None  # if the game draws any
    move: str = ""


@dataclass(slots=True)
class PlainRecord(Record):
    moment_names = ("turn",)

    rules: str = ""  # the game's name
    turns: list[list[Choice]] = field(default_factory=list)  # seats that move at once share a turn
    totals: list[int] = field(default_factory=list)
    last_pictures: list[str] = field(default_factory=list)  # by seat, if the game draws any
    used_luck: bool = False

    def reply(self, seat: int, moment: Moment) -> str:
        return {choice.seat: choice.move for choice in self.turns[(moment[0] or 0) - 1]}[seat]

    def outcomes(self) -> list[tuple[int, int, int]]:
        """After each total: where the game started (0 if luck had a part), and all that followed."""
        moves = [[choice.move for choice in turn] for turn in self.turns]
        start = 0 if self.used_luck else _fingerprint(moves[: self.settings.get(OPENING.name, 0)])
        course = _fingerprint([moves, [fault[:3] for fault in self.faults], self.sat_out])
        return [(total, start, course) for total in self.totals]

    def packed(self) -> bytes:
        stored = [self.rules, self.turns, self.totals, self.last_pictures, self.used_luck]
        return zlib.compress(json.dumps(stored, separators=(",", ":")).encode())

    def unpack(self, packed: bytes) -> None:
        self.rules, turns, self.totals, self.last_pictures, self.used_luck = json.loads(
            zlib.decompress(packed)
        )
        self.turns = [[Choice(*choice) for choice in turn] for turn in turns]

    def exported(self) -> dict[str, Any]:
        return {
            "format": EXPORT_FORMAT,
            "rules": self.rules,
            "tournament": self.tournament,
            "game": self.game,
            "deal": self.deal,
            "seats": self.seats,
            "turns": [{"seat": choice.seat, "move": choice.move} for turn in self.turns for choice in turn],
            "totals": self.totals,
            **self.exported_incidents(),
        }

    def retold(self) -> "Retold":
        return Retold(self)


class Retold(State):
    """A stored game that goes on as it did, whatever moves are applied."""

    has_pictures = used_luck = False

    def __init__(self, record: PlainRecord) -> None:
        self._turns = iter(record.turns)
        self._totals = record.totals
        self.apply({})

    def to_move(self) -> list[int]:
        return list(self._choices)

    def observation(self, seat: int) -> str:
        return self._choices[seat].observation

    def legal_moves(self, seat: int) -> list[str]:
        return self._choices[seat].legal.split()

    def apply(self, moves: Mapping[int, str]) -> None:
        self._choices: dict[int, Choice] = {choice.seat: choice for choice in next(self._turns, [])}

    def scores(self) -> list[int]:
        return self._totals


def _fingerprint(facts: object) -> int:
    """Never 0."""
    return 1 + int.from_bytes(hashlib.sha256(json.dumps(facts).encode()).digest()[:8]) % _FINGERPRINTS
