"""Write a Seven Letter Word bot in Python: subclass `Player`, return a bid, and call `run`.

    from player import Player

    class Thrifty(Player):
        def bid(self, state, letter):
            return 6 if letter in "AEINRST" and letter not in state.rack else 1

    Thrifty().run()

This one file is the whole library. It needs Python 3.9 or later and nothing else, so copy it
next to your bot. It comes from seven-letter-arena, under the MIT licence.
"""

from __future__ import annotations

import sys
from itertools import combinations
from math import prod

TYPE_CHECKING = False  # importing `typing` would slow every start
if TYPE_CHECKING:
    from collections.abc import Iterable
    from random import Random
    from typing import TextIO

__all__ = ["RACK_SIZE", "Player", "Sale", "State", "split_tiles"]

RACK_SIZE = 7

# With a prime for each letter, anagrams have the same product. That is far quicker to find than by sorting.
_PRIMES = [n for n in range(2, 132) if all(n % d for d in range(2, n))]
_PRIVATE_USE = 0xE000  # characters that no word has


def split_tiles(text: str) -> list[str]:
    """The tiles of a rack or a word: `[CH]AT` has `[CH]`, `A` and `T`."""
    first, *others = text.split("[")
    tiles = list(first)
    for part in others:
        inside, _, rest = part.partition("]")
        tiles += (f"[{inside}]", *rest)
    return tiles


class Sale:
    """One finished auction. `bids` is by seat, with None for a full rack."""

    def __init__(self, letter: str, winner: int, price: int, bids: list[int | None]) -> None:
        self.letter = letter
        self.winner = winner
        self.price = price
        self.bids = bids

    def __repr__(self) -> str:
        return f"Sale({self.letter!r}, winner={self.winner}, price={self.price}, bids={self.bids})"


class State:
    """All that your bot has been told. The library updates it in place, so copy what you keep or change.

    Seats count from 0 and rounds from 1. Letters are upper case, and racks are sorted strings.
    Some sets have tiles of several letters, such as `[CH]`: `split_tiles` parts a string that holds them.
    """

    def __init__(self) -> None:
        # Known from `setup` on.
        self.words_path = ""  # a file of sorted words, one a line
        self.counts: dict[str, int] = {}  # tiles of each letter in a full bag
        self.values: dict[str, int] = {}  # points for each letter
        # Fixed for a game.
        self.seat = 0
        self.players = 0
        self.hidden = 0  # concealed letters that each player is dealt
        self.rounds = 0
        self.bonus = 50  # for a word of seven letters
        self.seed = 0
        # Changing as it is played.
        self.round = 0
        self.racks: list[str] = []  # by seat: all of your letters, and those that the others bought
        self.totals: list[int] = []  # by seat: points now
        self.unseen: dict[str, int] = {}  # tiles in the bag or concealed by others; never the one on sale
        self.auctions_left = 0  # in this round, counting the one that you are bidding in
        self.time_limit = 0.0  # seconds for the present request
        self.time_bank = 0.0  # seconds that you may still overrun by in this game

        self._on_sale = False
        self._scores: list[int] = []
        self._dice: Random | None = None
        self._words: frozenset[str] | None = None
        self._primes: dict[str, int] = {}
        self._anagrams: dict[int, str] | None = None

    @property
    def rack(self) -> str:
        """Your letters, the concealed ones included."""
        return self.racks[self.seat]

    @property
    def points(self) -> int:
        """Your points: the most that you can bid."""
        return self.totals[self.seat]

    @property
    def dice(self) -> Random:
        """Random numbers seeded for this game. Use no others, and your games can be repeated exactly."""
        if self._dice is None:
            from random import Random

            self._dice = Random(self.seed)
        return self._dice

    @property
    def words(self) -> frozenset[str]:
        """The word list, read on first use."""
        if self._words is None:
            self._words = frozenset(self._read_list().split())
        return self._words

    def room(self, seat: int) -> int:
        """How many more letters that seat will get in this round."""
        return RACK_SIZE - len(split_tiles(self.racks[seat])) - (0 if seat == self.seat else self.hidden)

    def score(self, word: str) -> int:
        """What these letters score if they are a word, with the bonus for seven."""
        tiles = split_tiles(word)
        return sum(map(self.values.__getitem__, tiles)) + (self.bonus if len(tiles) == RACK_SIZE else 0)

    def best_word(self, rack: str) -> str | None:
        """The highest-scoring word in these letters, if any; among equals, the first in the alphabet."""
        look_up = self._index().get
        primes = [self._primes[tile] for tile in split_tiles(rack.upper()) if tile in self._primes]
        found: list[str] = []
        for size in range(1, RACK_SIZE + 1):
            found += filter(None, map(look_up, map(prod, combinations(primes, size))))
        return max(sorted(set(found)), key=self.score, default=None)

    def _read_list(self) -> str:
        with open(self.words_path, encoding="utf-8") as file:  # noqa: PTH123 (pathlib is slow to import)
            return file.read().strip()

    def _index(self) -> dict[int, str]:
        """From a product of primes to the first word with those letters."""
        if self._anagrams is None:
            text = coded = self._read_list()
            self._primes = dict(zip(self.values, _PRIMES))  # noqa: B905 (3.9)
            primes = {}
            for tile, prime in self._primes.items():
                character = tile if len(tile) == 1 else chr(_PRIVATE_USE + prime)
                coded, primes[ord(character)] = coded.replace(tile, character), prime
            products = map(prod, reversed(coded.translate(primes).encode("latin-1").split(b"\n")))
            self._anagrams = dict(zip(products, reversed(text.split())))  # noqa: B905 (3.9)
        return self._anagrams


class Player:
    """Override `bid`, and any of the other methods that you need.

    One player may play many games. After a crash the arena starts a new one and tells it the game so
    far: every `on_` method is called again, but `bid` and `word` are not. So learn in the `on_` methods.
    """

    def bid(self, state: State, letter: str) -> float:
        """Your bid for the letter. It is rounded down, and kept between 0 and your points."""
        raise NotImplementedError(f"{type(self).__name__} needs a method bid(self, state, letter)")

    def word(self, state: State) -> str | None:
        """Your word for the round, or None for no word."""
        return state.best_word(state.rack)

    def setup(self, state: State) -> None:
        """Called once, before any game and on the start-up clock: the place for slow work."""

    def on_game(self, state: State) -> None:
        """A game has begun."""

    def on_round(self, state: State) -> None:
        """A round has begun, and `state.rack` holds your concealed letters."""

    def on_sale(self, state: State, sale: Sale) -> None:
        """An auction has ended. The state already includes it."""

    def on_scores(self, state: State, scores: list[int]) -> None:
        """A round has ended with these scores, by seat. `state.totals` already includes them."""

    def run(self, lines: Iterable[str] | None = None, replies: TextIO | None = None) -> None:
        """Play until the arena says quit. Meanwhile `print` goes to your log, and cannot spoil a reply.

        To drive a player from a test, pass the arena's lines and a stream for the replies.
        """
        if lines is None:
            lines = (line.decode(errors="surrogateescape") for line in sys.stdin.buffer)
        stdout, sys.stdout = sys.stdout, sys.stderr
        try:
            _converse(self, lines, stdout if replies is None else replies)
        finally:
            sys.stdout = stdout


def _converse(player: Player, lines: Iterable[str], replies: TextIO) -> None:
    state = State()
    is_set_up = False
    for line in lines:
        verb, *fields = line.split() or [""]
        if verb == "bid":
            answer = f" {_bid(player, state, fields)}"
        elif verb == "word":
            state.time_limit = int(fields[1]) / 1000
            state.racks[state.seat] = fields[2]
            answer = f" {player.word(state) or '-'}"
        elif verb == "ready":
            state.time_limit = int(fields[1]) / 1000
            if not is_set_up:
                if type(player).word is Player.word:
                    state._index()  # now, so that the first word does not pay for it
                player.setup(state)
                is_set_up = True
            answer = ""
        elif verb == "quit":
            return
        else:
            _notice(player, state, verb, fields, line)
            continue
        replies.write(f"{verb} {fields[0]}{answer}\n")
        replies.flush()


def _bid(player: Player, state: State, fields: list[str]) -> int:
    letter = fields[2]
    state.time_limit = int(fields[1]) / 1000
    state.totals[state.seat] = points = int(fields[3])
    state.racks[state.seat] = fields[4].strip("-")
    state.auctions_left = int(fields[5])
    if not state._on_sale:
        state._on_sale = True
        state.unseen[letter] -= 1
    amount = player.bid(state, letter)
    try:
        return int(min(max(amount, 0), points))
    except (TypeError, ValueError):
        raise TypeError(f"{type(player).__name__}.bid must return a number, not {amount!r}") from None


def _with_tile(state: State, rack: str, tile: str) -> str:
    """Sorted as the arena does: tiles of several letters come last, in the set's order."""
    if "[" not in rack + tile:
        return "".join(sorted(rack + tile))
    order = list(state.counts)
    return "".join(sorted(split_tiles(rack + tile), key=lambda t: (order.index(t) + 1 if t[1:] else 0, t)))


def _notice(player: Player, state: State, verb: str, fields: list[str], line: str) -> None:
    """Lines and fields that are not known here are ignored: that is how the protocol grows."""
    if verb == "sold":
        letter, winner, price = fields[0], int(fields[1]), int(fields[2])
        if not state._on_sale:  # a full rack is not asked to bid, and a restarted bot is not asked again
            state.unseen[letter] -= 1
        state._on_sale = False
        state.racks[winner] = _with_tile(state, state.racks[winner], letter)
        state.totals[winner] -= price
        state.auctions_left -= 1
        bids = [None if bid == "-" else int(bid) for bid in fields[3 : 3 + state.players]]
        player.on_sale(state, Sale(letter, winner, price, bids))
    elif verb == "scored":
        seat = int(fields[0])
        state._scores[seat], state.totals[seat] = int(fields[1]), int(fields[2])
        if seat == state.players - 1:
            player.on_scores(state, list(state._scores))
    elif verb == "round":
        state.round = int(fields[0])
        state.racks = [""] * state.players
        state.racks[state.seat] = fields[1].strip("-")
        concealed = split_tiles(state.rack)
        state.unseen = {letter: count - concealed.count(letter) for letter, count in state.counts.items()}
        state.auctions_left = state.players * (RACK_SIZE - state.hidden)
        state._on_sale = False
        player.on_round(state)
    elif verb == "game":
        state.seat, state.players, state.hidden, state.rounds, points = map(int, fields[:5])
        state.bonus, state.seed = map(int, fields[5:7])
        state.round = state.auctions_left = 0
        state.racks = [""] * state.players
        state.totals = [points] * state.players
        state.unseen = dict(state.counts)
        state._scores = [0] * state.players
        state._dice = None
        player.on_game(state)
    elif verb == "bank":
        state.time_bank = int(fields[0]) / 1000
    elif verb == "tile":
        state.counts[fields[0]], state.values[fields[0]] = int(fields[1]), int(fields[2])
    elif verb == "words":
        state.words_path = line.partition(" ")[2].rstrip("\r\n")
