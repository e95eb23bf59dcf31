"""The one place that decides what a seat is told, and what its replies count as.

A seat hears its own letters, its own seed and its own faults. All else that it hears is the same line for
every seat, made of bids, prices, scores and totals alone.
"""

from collections.abc import Container, Sequence
from functools import lru_cache

from arena.games.auction.record import Round
from arena.games.auction.state import GameState
from arena.games.auction.tiles import BONUS, can_spell
from arena.games.words.tiles import BAG, TILE_LINES
from arena.model.record import Moment
from arena.model.seats import Illegal, Question, Request, Seats
from arena.text import stored_quote

BID = Request("bid", "<amount>")
WORD = Request("word", "<word or ->", clock="word_time")

_PLAIN_AMOUNTS: dict[object, int] = {str(amount).encode(): amount for amount in range(2000)}
_LINE_ENDS = [f"{left}\n" for left in range(len(BAG) + 1)]


def handshake(words_path: str) -> str:
    return f"hello 1\nwords {words_path}\n{TILE_LINES}"


async def play(state: GameState, seats: Seats) -> None:
    rules, bidding, naming = state.rules, Bidding(state), Naming(state)
    settings = f"{rules.players} {rules.hidden} {rules.rounds} {state.points[0]} {BONUS}"
    for seat, seed in enumerate(seats.seeds):
        seats.tell(seat, f"game {seat} {settings} {seed}\n")
    while not state.over:
        for seat, letters in enumerate(state.start_round().concealed):
            seats.tell(seat, f"round {len(state.rounds)} {letters or '-'}\n")
        bidding.begin_round()
        while bidders := state.bidders:
            template = _sold_template(rules.players, bidders)
            while state.bidders is bidders:
                sale = state.sell(await seats.ask(bidding, bidders))
                bidding.update(sale.winner)
                seats.announce(template % (sale.letter, sale.winner, sale.price, *sale.amounts))
        seats.announce(_scored(state.score(await seats.ask(naming, range(rules.players)))))


@lru_cache(maxsize=1024)
def _sold_template(players: int, bidders: tuple[int, ...]) -> str:
    return "sold %s %d %d " + " ".join("%d" if seat in bidders else "-" for seat in range(players)) + "\n"


def _scored(played: Round) -> str:
    totals = played.totals
    return "".join([f"scored {seat} {score} {totals[seat]}\n" for seat, score in enumerate(played.scores)])


class Bidding(Question[int]):
    verb = BID.verb
    default = 0

    def __init__(self, state: GameState) -> None:
        self._state = state
        self._holdings = [""] * state.rules.players  # each seat's points and rack, as it is told them

    def begin_round(self) -> None:
        for seat in range(len(self._holdings)):
            self.update(seat)

    def update(self, seat: int) -> None:
        state = self._state
        self._holdings[seat] = f" {state.points[seat]} {state.racks[seat] or '-'} "

    def moment(self) -> Moment:
        rounds = self._state.rounds
        return len(rounds), len(rounds[-1].auctions) + 1

    def request_text(self, seats: Sequence[int]) -> list[str]:
        state, holdings, request_texts = self._state, self._holdings, []
        letter, ending = state.letter, _LINE_ENDS[state.auctions_left]
        for seat in seats:  # plain loops, here and below, take half the time of comprehensions
            request_texts.append(f" {letter}{holdings[seat]}{ending}")
        return request_texts

    def judge(self, seat: int, fields: list[bytes]) -> tuple[int, Illegal | None]:
        return judge_bid(fields[0] if fields else b"", self._state.points[seat])

    def judge_quickly(self, answers: list[object]) -> list[int] | None:
        points = self._state.points
        amounts: list[int] = []
        for seat in self._state.bidders:
            amount = _PLAIN_AMOUNTS.get(answers[len(amounts)])
            if amount is None or amount > points[seat]:
                return None
            amounts.append(amount)
        return amounts


class Naming(Question[str | None]):
    verb = WORD.verb
    default = None

    def __init__(self, state: GameState) -> None:
        self._state = state

    def moment(self) -> Moment:
        return len(self._state.rounds), None

    def request_text(self, seats: Sequence[int]) -> list[str]:
        return [f" {self._state.racks[seat]}\n" for seat in seats]

    def judge(self, seat: int, fields: list[bytes]) -> tuple[str | None, Illegal | None]:
        return judge_word(fields[0] if fields else b"", self._state.racks[seat], self._state.words)

    def judge_quickly(self, answers: list[object]) -> list[str | None] | None:
        state = self._state
        words: list[str | None] = []
        for rack in state.racks:
            answer = answers[len(words)]
            if not isinstance(answer, bytes):
                return None
            word, illegal = judge_word(answer, rack, state.words)
            if illegal:
                return None
            words.append(word)
        return words


def judge_bid(answer: bytes, points: int) -> tuple[int, Illegal | None]:
    if not answer:
        return 0, Illegal("the reply has no bid; it counts as 0")
    if not answer.isdigit():
        advice = "A bid is a whole number from 0 to your points. To pass, bid 0."
        if answer.translate(None, b".,/").isdigit():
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


def judge_word(answer: bytes, rack: str, words: Container[str]) -> tuple[str | None, Illegal | None]:
    if answer == b"-":
        return None, None
    if not answer:
        return None, Illegal("the reply has no word; send - for none")
    word = answer.upper().decode(errors="replace")
    if not can_spell(word, rack):
        return None, Illegal(
            f"word {stored_quote(answer)} is not in the rack {rack}",
            "Use only the rack that the request gives, and each of its tiles once.",
        )
    if word not in words:
        return None, Illegal(
            f"word {stored_quote(answer)} is not on the list",
            "Take words from the file that the `words` line names. Contests use different lists.",
        )
    return word, None
