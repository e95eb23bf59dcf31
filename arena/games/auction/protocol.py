"""The one place that decides what a seat is told.

A seat hears its own letters, its own seed and its own faults. All else that it hears is the same line for
every seat, made of bids, prices, scores and totals alone.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from arena.games.auction.record import Auction, Fault, Round
from arena.games.auction.state import Game
from arena.games.auction.tiles import BONUS
from arena.words.tiles import COUNTS, VALUES

VERSION = 1
QUIT = "quit\n"


class Listener(Protocol):
    unsent: str  # notices that will go out with its next request


def handshake(words_path: str) -> str:
    tiles = "".join(f"tile {letter} {count} {VALUES[letter]}\n" for letter, count in COUNTS.items())
    return f"hello {VERSION}\nwords {words_path}\n{tiles}"


@lru_cache(maxsize=1024)
def _sold_template(players: int, bidders: tuple[int, ...]) -> str:
    return "sold %s %d %d " + " ".join("%d" if seat in bidders else "-" for seat in range(players)) + "\n"


class Narrator:
    """Tells one game to its seats. The `questions` are what follows `<ms>` in a request."""

    def __init__(self, game: Game, listeners: Sequence[Listener]) -> None:
        self._game = game
        self._listeners = list(listeners)
        self._audience = list(listeners)
        self._story: list[str | tuple[int, str]] = []

    def game_starts(self, seeds: Sequence[int]) -> None:
        rules, points = self._game.rules, self._game.points[0]
        settings = f"{rules.players} {rules.hidden} {rules.rounds} {points} {BONUS}"
        for seat, seed in enumerate(seeds):
            self._tell(seat, f"game {seat} {settings} {seed}\n")

    def round_starts(self, played: Round) -> None:
        number = len(self._game.rounds)
        for seat, letters in enumerate(played.concealed):
            self._tell(seat, f"round {number} {letters or '-'}\n")

    def bid_questions(self, seats: Sequence[int]) -> list[str]:
        game = self._game
        before, points, racks, after = f" {game.letter} ", game.points, game.racks, f" {game.auctions_left}\n"
        return [f"{before}{points[seat]} {racks[seat] or '-'}{after}" for seat in seats]

    def word_questions(self, seats: Sequence[int]) -> list[str]:
        return [f" {self._game.racks[seat]}\n" for seat in seats]

    def sold(self, auction: Auction) -> None:
        template = _sold_template(len(self._listeners), auction.bidders)
        self._announce(template % (auction.letter, auction.winner, auction.price, *auction.amounts))

    def scored(self, played: Round) -> None:
        totals = played.totals
        self._announce(
            "".join([f"scored {s} {score} {totals[s]}\n" for s, score in enumerate(played.scores)])
        )

    def fault(self, fault: Fault, request: int) -> None:
        self._tell(fault.seat, f"fault {request} {fault.kind} {fault.detail}\n")

    def bank(self, seat: int, milliseconds: int) -> None:
        self._tell(seat, f"bank {milliseconds}\n")

    def game_over(self) -> None:
        self._announce("over\n")

    def dismiss(self, seat: int) -> None:
        """Stop queueing public lines for a seat that will not be asked again in this game."""
        self._audience.remove(self._listeners[seat])

    def story(self, seat: int) -> str:
        """Every notice of this game so far, for a restarted bot."""
        return "".join(
            told if isinstance(told, str) else told[1]
            for told in self._story
            if isinstance(told, str) or told[0] == seat
        )

    def _tell(self, seat: int, line: str) -> None:
        self._story.append((seat, line))
        self._listeners[seat].unsent += line

    def _announce(self, lines: str) -> None:
        self._story.append(lines)
        for listener in self._audience:
            listener.unsent += lines
