"""What happened in one game, and its stored and exported forms. Lists of players are by seat."""

import zlib
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from arena.games.auction.rules import Rules
from arena.games.auction.tiles import RACK_SIZE
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.packed_rules import pack_rules, unpack_rules
from arena.model.numbers import pack_numbers, unpack_numbers
from arena.model.record import Moment, Record

EXPORT_FORMAT = 1
_HAS_RULES = b"\0"  # no zlib stream begins with it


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


@dataclass(slots=True)
class GameRecord(Record):
    moment_names = ("round", "auction")  # each from 1, and the auction is None for the word

    rounds: list[Round] = field(default_factory=list)
    house: HouseRules = USUAL

    @property
    def rules(self) -> Rules:
        return Rules.of(self.settings)

    @property
    def hidden(self) -> int:
        return int(self.settings["hidden"])

    @property
    def totals(self) -> list[int]:
        return self.rounds[-1].totals

    @classmethod
    def describe(cls, moment: Moment) -> str:
        number, auction = moment
        return f"round {number}, {'the word' if auction is None else f'auction {auction}'}"

    def reply(self, seat: int, moment: Moment) -> str:
        number, auction = moment
        played = self.rounds[(number or 0) - 1]
        if auction is None:
            return self.house.tiles.written(played.words[seat] or "-")
        return str(played.auctions[auction - 1].bids(len(self.seats))[seat])

    def outcomes(self) -> list[tuple[int, int, int]]:
        scores = zip(*(played.scores for played in self.rounds), strict=True)
        words = zip(*(played.words for played in self.rounds), strict=True)
        start = self.house.start_points
        return [
            (total, start + sum(scored) - total, [*map(len, filter(None, named))].count(RACK_SIZE))
            for total, scored, named in zip(self.totals, scores, words, strict=True)
        ]

    def packed(self) -> bytes:
        letters: list[str] = []
        words: list[str] = []
        numbers: list[int] = []
        for played in self.rounds:
            letters += played.concealed
            words += [word or "" for word in played.words]
            for auction in played.auctions:
                letters.append(auction.letter)
                numbers += auction.amounts
                numbers += (auction.winner, auction.price)
            numbers += played.scores
        moves = f"{''.join(letters)}\n{' '.join(words)}\n".encode() + pack_numbers(numbers)
        # Games hardly repeat themselves, so searching for repeats would only cost time.
        deflate = zlib.compressobj(wbits=10, memLevel=6, strategy=zlib.Z_HUFFMAN_ONLY)
        head = b"" if self.house == USUAL else _HAS_RULES + pack_rules(self.house)
        return head + deflate.compress(moves) + deflate.flush()

    def unpack(self, packed: bytes) -> None:
        if packed.startswith(_HAS_RULES):
            self.house, packed = unpack_rules(packed[1:])
        letter_text, word_text, number_bytes = zlib.decompress(packed).split(b"\n", 2)
        letters = iter(letter_text.decode())
        words = iter(word_text.decode().split(" "))
        numbers = iter(unpack_numbers(number_bytes))
        players, hidden = self.settings["players"], self.hidden
        points = [self.house.start_points] * players
        for _ in range(self.settings["rounds"]):
            played = Round(["".join(islice(letters, hidden)) for _ in range(players)])
            room = [RACK_SIZE - hidden] * players
            bidders = tuple(range(players))
            for letter in islice(letters, sum(room)):
                *amounts, winner, price = islice(numbers, len(bidders) + 2)
                played.auctions.append(Auction(letter, bidders, amounts, winner, price))
                points[winner] -= price
                room[winner] -= 1
                if not room[winner]:
                    bidders = tuple(seat for seat in bidders if seat != winner)
            played.words = [word or None for word in islice(words, players)]
            played.scores = list(islice(numbers, players))
            points = [held + score for held, score in zip(points, played.scores, strict=True)]
            played.totals = list(points)
            self.rounds.append(played)

    def exported(self) -> dict[str, Any]:
        players, written = len(self.seats), self.house.tiles.written
        return {
            "format": EXPORT_FORMAT,
            "tournament": self.tournament,
            "hidden": self.hidden,
            "game": self.game,
            "deal": self.deal,
            "seats": self.seats,
            "rounds": [
                {
                    "concealed": list(map(written, played.concealed)),
                    "auctions": [
                        {
                            "letter": written(a.letter),
                            "bids": a.bids(players),
                            "winner": a.winner,
                            "price": a.price,
                        }
                        for a in played.auctions
                    ],
                    "words": [word and written(word) for word in played.words],
                    "scores": played.scores,
                    "totals": played.totals,
                }
                for played in self.rounds
            ],
            **self.exported_incidents(),
        }
