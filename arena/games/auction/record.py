"""What happened in one game, and its exported form. Lists of players are by seat."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

EXPORT_FORMAT = 1

FaultKind = Literal["illegal", "timeout", "crash"]
FAULT_KINDS: tuple[FaultKind, ...] = ("illegal", "timeout", "crash")


@dataclass(slots=True)
class Auction:
    letter: str
    bidders: tuple[int, ...]  # the seats whose racks had room
    amounts: list[int]  # what counted, for each of the bidders
    winner: int
    price: int

    def bids(self, players: int) -> list[int | None]:
        """By seat, with None for a full rack."""
        by_seat = dict(zip(self.bidders, self.amounts, strict=True))
        return [by_seat.get(seat) for seat in range(players)]


@dataclass(slots=True)
class Round:
    concealed: list[str]
    auctions: list[Auction] = field(default_factory=list)
    words: list[str | None] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)

    def racks(self, after: int | None = None) -> list[str]:
        """The sorted racks after that many auctions, or after them all."""
        racks = list(self.concealed)
        for auction in self.auctions[:after]:
            racks[auction.winner] += auction.letter
        return ["".join(sorted(rack)) for rack in racks]


class Fault(NamedTuple):
    seat: int
    round: int
    auction: int | None  # from 1 within the round; None for the word
    kind: FaultKind
    detail: str


class SitOut(NamedTuple):
    """From this move to the end of the game, the seat was not asked and made default moves."""

    seat: int
    round: int
    auction: int | None


@dataclass(slots=True)
class GameRecord:
    tournament: str
    hidden: int
    game: int
    deal: int
    seats: list[str]
    rounds: list[Round]
    faults: list[Fault] = field(default_factory=list)
    sat_out: list[SitOut] = field(default_factory=list)

    @property
    def totals(self) -> list[int]:
        return self.rounds[-1].totals

    def exported(self) -> dict[str, Any]:
        players = len(self.seats)
        return {
            "format": EXPORT_FORMAT,
            "tournament": self.tournament,
            "hidden": self.hidden,
            "game": self.game,
            "deal": self.deal,
            "seats": self.seats,
            "rounds": [
                {
                    "concealed": played.concealed,
                    "auctions": [
                        {"letter": a.letter, "bids": a.bids(players), "winner": a.winner, "price": a.price}
                        for a in played.auctions
                    ],
                    "words": played.words,
                    "scores": played.scores,
                    "totals": played.totals,
                }
                for played in self.rounds
            ],
            "faults": [fault._asdict() for fault in self.faults],
            "sat_out": [sit_out._asdict() for sit_out in self.sat_out],
        }
