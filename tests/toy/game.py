"""A second game, as small as one can be: take one to three stones in turn, and the last stone wins."""

from dataclasses import dataclass, field

from arena.game import Game
from arena.games.words.rules import WordRules
from arena.model.figures import Count, Figure, Scoring
from arena.model.record import Record
from arena.model.scenarios import Checks, Scenario, Trial
from arena.model.seats import Illegal, Question, Request
from arena.model.settings import Setting
from arena.terminal.prompt import ask

STONES = Figure("stones_per_game", "stones", "Stones a game", "Stones taken", count="stones", interval=True)


@dataclass(slots=True)
class StonesRecord(Record):
    moment_names = ("turn",)

    takes: list[int] = field(default_factory=list)

    def outcomes(self):
        players = len(self.seats)
        winner = (len(self.takes) - 1) % players
        return [(int(seat == winner), sum(self.takes[seat::players])) for seat in range(players)]

    def packed(self):
        return bytes(self.takes)

    def unpack(self, packed):
        self.takes = list(packed)

    def exported(self):
        heading = {"rules": "stones", "tournament": self.tournament, "game": self.game, "deal": self.deal}
        return heading | {"seats": self.seats, "takes": self.takes} | self.exported_incidents()


def pile_of(record, deal):
    return record.settings["pile"] + deal.stream("pile", 0, 1)[0] % 5


class Taking(Question):
    verb = "take"
    default = 1

    def __init__(self, record, pile):
        self.record, self.pile = record, pile

    @property
    def left(self):
        return self.pile - sum(self.record.takes)

    def moment(self):
        return (len(self.record.takes) + 1,)

    def request_text(self, seats):
        return [f" {self.left}\n" for _ in seats]

    def judge(self, seat, fields):
        if fields[:1] in ([b"1"], [b"2"], [b"3"]) and int(fields[0]) <= self.left:
            return int(fields[0]), None
        return 1, Illegal(f"take 1 to 3 of the {self.left} stones")


class Commentary:
    def __init__(self, record):
        self.record, self.told = record, 0

    def opening(self, title):
        return title

    def news(self):
        seats, takes = self.record.seats, self.record.takes
        while self.told < len(takes):
            yield f"{seats[self.told % len(seats)]} takes {takes[self.told]}"
            self.told += 1

    def result(self):
        return f"{self.record.seats[(self.told - 1) % len(self.record.seats)]} wins."


class Stones(Game):
    name = "stones"
    title = "Stones"
    words = WordRules(1, 7, "wordlists")
    players = range(2, 4)
    settings = (Setting("pile", default=12, low=5, high=99, help="The fewest stones."),)
    requests = (Request("take", "<stones>"),)
    scoring = Scoring(
        (Count("total"), Count("stones")), (STONES,), STONES, "stones a game", 0.5, largest_swing=2
    )
    record_type = StonesRecord

    def handshake(self, words_path):
        return "hello 1 stones\n"

    async def play(self, record, words, deal, seats):
        taking = Taking(record, pile_of(record, deal))
        for seat, seed in enumerate(seats.seeds):
            seats.tell(seat, f"game {seat} {seed}\n")
        while taking.left:
            record.takes += await seats.ask(taking, [len(record.takes) % len(record.seats)])
            seats.announce(f"took {record.takes[-1]}\n")

    def verify(self, record, words, deal):
        legal = set(record.takes) <= {1, 2, 3} and sum(record.takes) == pile_of(record, deal)
        return None if legal else "the takes do not empty the pile"

    def reply(self, record, seat, moment):
        return str(record.takes[moment[0] - 1])

    def stand_in(self, verb, request_text, words, dice):
        return str(dice.randint(1, min(3, int(request_text))))

    def checks(self, words):
        duel, three = Trial({"players": 2}, 0), Trial({"players": 3}, 2)
        return Checks(Scenario("a duel", "", [duel]), [], [duel, three], "Count from `took`.")

    def commentary(self, record, words, viewer=None):
        return Commentary(record)

    def ask_person(self, verb, request_text, words):
        return ask(f"{request_text.strip()} stones. Take: ", str)


GAME = Stones()
