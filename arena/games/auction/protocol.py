"""The one place that decides what a seat is told, and what its replies count as.

A seat hears its own letters, its own seed and its own faults. All else that it hears is the same line for
every seat, made of bids, prices, scores and totals alone.
"""

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import Any

from arena.games.auction.record import GameRecord, Round
from arena.games.auction.rules import MAX_PLAYERS
from arena.games.auction.state import GameState
from arena.games.auction.tiles import RACK_SIZE, can_spell
from arena.games.words.house_rules import USUAL
from arena.games.words.tile_set import TileSet
from arena.model.record import Moment
from arena.model.referee import Illegal, Listeners, Referee, Request
from arena.text import stored_quote

BID = Request("bid", "<amount>")
WORD = Request("word", "<word or ->", clock="word_time")

_PLAIN_AMOUNTS: dict[object, int] = {str(amount).encode(): amount for amount in range(2000)}
_LINE_ENDS = [f"{left}\n" for left in range(MAX_PLAYERS * RACK_SIZE + 1)]


def handshake(words_path: str, tiles: TileSet) -> str:
    lines = [f"tile {tile} {count} {tiles.values[tile]}\n" for tile, count in tiles.counts.items()]
    return f"hello 1\nwords {words_path}\n" + tiles.written("".join(lines))


class AuctionReferee(Referee[Any]):
    """A move is an amount, or at a round's end a word or None."""

    state: GameState

    def __init__(self, state: GameState, record: GameRecord, listeners: Listeners) -> None:
        self.state, self._listeners = state, listeners
        record.rounds, record.house, rules = state.rounds, state.house, state.rules
        self._tiles = tiles = state.house.tiles
        # Most sets have none, and their many bids are spared the call.
        self._brackets = tiles.written(tiles.letters) != tiles.letters
        settings = f"{rules.players} {rules.hidden} {rules.rounds} {state.points[0]} {state.house.bonus}"
        for seat, seed in enumerate(listeners.seeds):
            listeners.tell(seat, f"game {seat} {settings} {seed}\n")
        self._begin_round()

    def moment(self) -> Moment:
        rounds = self.state.rounds
        return len(rounds), len(rounds[-1].auctions) + 1 if self.state.bidders else None

    def request_texts(self, seats: Sequence[int]) -> list[str]:
        state, holdings, texts = self.state, self._holdings, []
        if not state.bidders:
            return [f" {self._tiles.written(state.racks[seat])}\n" for seat in seats]
        letter, ending = state.letter, _LINE_ENDS[state.auctions_left]
        for seat in seats:  # plain loops, here and below, take half the time of comprehensions
            texts.append(f" {letter}{holdings[seat]}{ending}")
        return list(map(self._tiles.written, texts)) if self._brackets else texts

    def judge(self, seat: int, fields: list[bytes]) -> tuple[Any, Illegal | None]:
        state, answer = self.state, fields[0] if fields else b""
        if state.bidders:
            return judge_bid(answer, state.points[seat])
        return judge_word(answer, state.racks[seat], state.lexicon.words, self._tiles)

    def after_illegal(self, seat: int) -> list[Any]:
        return [0, self.state.points[seat]] if self.state.bidders else [None]

    def judge_quickly(self, answers: list[object]) -> list[Any] | None:
        state, points = self.state, self.state.points
        moves: list[Any] = []
        for seat in state.bidders:
            amount = _PLAIN_AMOUNTS.get(answers[len(moves)])
            if amount is None or amount > points[seat]:
                return None
            moves.append(amount)
        if moves:
            return moves
        for answer, rack in zip(answers, state.racks, strict=True):
            if not isinstance(answer, bytes):
                return None
            word, illegal = judge_word(answer, rack, state.lexicon.words, self._tiles)
            if illegal:
                return None
            moves.append(word)
        return moves

    def make(self, moves: list[Any]) -> None:
        state = self.state
        if bidders := state.bidders:
            sale = state.sell(moves)
            winner = sale.winner
            self._holdings[winner] = f" {state.points[winner]} {state.racks[winner]} "
            sold = self._sold % (sale.letter, winner, sale.price, *moves)
            self._listeners.announce(self._tiles.written(sold) if self._brackets else sold)
            if state.bidders is not bidders:
                self._note_the_bidders()
        else:
            self._listeners.announce(_scored(state.score(moves)))
            if not state.over:
                self._begin_round()

    def _begin_round(self) -> None:
        state = self.state
        self._holdings: list[str] = []  # each seat's points and rack, as it is told them
        for seat, letters in enumerate(state.racks):
            self._listeners.tell(seat, f"round {len(state.rounds)} {self._tiles.written(letters) or '-'}\n")
            self._holdings.append(f" {state.points[seat]} {letters or '-'} ")
        self._note_the_bidders()

    def _note_the_bidders(self) -> None:
        state = self.state
        self.verb = BID.verb if state.bidders else WORD.verb
        self._sold = _sold_template(state.rules.players, state.bidders)


@lru_cache(maxsize=1024)
def _sold_template(players: int, bidders: tuple[int, ...]) -> str:
    return "sold %s %d %d " + " ".join("%d" if seat in bidders else "-" for seat in range(players)) + "\n"


def _scored(played: Round) -> str:
    totals = played.totals
    return "".join([f"scored {seat} {score} {totals[seat]}\n" for seat, score in enumerate(played.scores)])


def judge_bid(answer: bytes, points: int) -> tuple[int, Illegal | None]:
    if not answer:
        return 0, Illegal("the reply has no bid; it counts as 0")
    if not answer.isdigit():
        advice = "A bid is a whole number from 0 to your points. To pass, bid 0."
        if answer.lower().lstrip(b"+-") in (b"nan", b"inf", b"infinity"):
            advice = "The bot's arithmetic gave no finite number. Check it before it is printed as a bid."
        elif answer.translate(None, b".,/").isdigit():
            advice = "A bid is a whole number. Round it, and print it as an integer: 3, not 2.5 or 3.0."
        return 0, Illegal(f"bid {stored_quote(answer)} is not all digits; it counts as 0", advice)
    # Python refuses to convert very long numbers, and ten digits are more than any bot's points.
    amount = int(answer.lstrip(b"0")[:10] or b"0")
    if amount > points:
        return points, Illegal(
            f"bid {stored_quote(answer)} is above its {points} points; it counts as {points}",
            "Never bid more than your points, which are the request's fifth field.",
        )
    return amount, None


def judge_word(
    answer: bytes, rack: str, words: Container[str], tiles: TileSet = USUAL.tiles
) -> tuple[str | None, Illegal | None]:
    if answer == b"-":
        return None, None
    if not answer:
        return None, Illegal("the reply has no word; send - for none")
    word = answer.upper().decode(errors="replace")
    if not tiles.letters.isascii():  # otherwise a letter such as ß must not pass for SS
        word = tiles.read(word.upper())
    if not can_spell(word, rack):
        return None, Illegal(
            f"word {stored_quote(answer)} is not in the rack {tiles.written(rack)}",
            "Use only the rack that the request gives, and each of its tiles once.",
        )
    if word not in words:
        return None, Illegal(
            f"word {stored_quote(answer)} is not on the list",
            "Take words from the file that the `words` line names. Contests use different lists.",
        )
    return word, None
