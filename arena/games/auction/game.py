"""Seven Letter Word behind the arena's interface."""

from collections.abc import Collection, Iterator
from random import Random
from types import MappingProxyType

from arena.game import Game
from arena.games.auction import protocol
from arena.games.auction.bots.catalog import BUILTINS, STARTERS
from arena.games.auction.draw import Draw
from arena.games.auction.record import GameRecord
from arena.games.auction.rules import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from arena.games.auction.scoring import SCORING
from arena.games.auction.state import GameState
from arena.games.auction.tiles import RACK_SIZE, best_word
from arena.games.auction.verify import discrepancy
from arena.games.words.lexicon import Lexicon
from arena.games.words.rules import WordRules
from arena.model.commentary import Commentary
from arena.model.luck import Deal
from arena.model.mistakes import Mistake
from arena.model.play_style import PlayStyle
from arena.model.record import Moment
from arena.model.report import ReportPart
from arena.model.scenarios import Checks
from arena.model.seats import Request, Seats
from arena.model.settings import Setting, Variant

_STAND_INS_HIGHEST_BID = 8


def _without_sevens(words: Collection[str]) -> str | None:
    short = all(len(word) < RACK_SIZE for word in words)
    return f"no word has {RACK_SIZE} letters, so nobody can earn the bonus" if short else None


WORDS = WordRules(1, RACK_SIZE, "wordlists", _without_sevens)


class SevenLetterWord(Game[GameRecord]):
    name = "auction"
    title = "Seven Letter Word"
    words = WORDS
    players = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    settings = (
        Variant(
            "hidden",
            default=3,
            low=0,
            high=RACK_SIZE,
            help="Concealed letters for each player.",
            other_names=("concealed",),
            meaning="the number of hidden letters",
        ),
        Setting("rounds", default=10, low=1, high=MAX_ROUNDS, help="Rounds a game.", unit="round"),
    )
    requests = (protocol.BID, protocol.WORD)
    scoring = SCORING
    record_type = GameRecord
    builtins = BUILTINS
    starters = STARTERS
    commands = MappingProxyType(
        {name: f"arena.games.auction.commands.{name}" for name in ("analyze", "leaves")}
    )
    chapter = "round"

    def handshake(self, words_path: str) -> str:
        return protocol.handshake(words_path)

    async def play(self, record: GameRecord, words: Lexicon, deal: Deal, seats: Seats) -> None:
        state = GameState(record.rules, words.words, Draw(deal))
        record.rounds = state.rounds
        await protocol.play(state, seats)

    def verify(self, record: GameRecord, words: Lexicon, deal: Deal) -> str | None:
        return discrepancy(record, GameState(record.rules, words.words, Draw(deal)))

    def reply(self, record: GameRecord, seat: int, moment: Moment) -> str:
        number, auction = moment
        assert number
        played = record.rounds[number - 1]
        if auction is None:
            return played.words[seat] or "-"
        return str(played.auctions[auction - 1].bids(len(record.seats))[seat])

    def mistakes(self, record: GameRecord, seat: int, words: Lexicon) -> Iterator[Mistake]:
        from arena.games.auction.coach import mistakes

        return mistakes(record, seat, words)

    def stand_in(self, verb: str, request_text: str, words: Lexicon, dice: Random) -> str:
        fields = request_text.split()
        if verb == protocol.BID.verb:
            return str(min(int(fields[1]), dice.randint(0, _STAND_INS_HIGHEST_BID)))
        return best_word(words, fields[0]) or "-"

    def checks(self, words: Lexicon) -> Checks:
        from arena.games.auction.checks import checks

        return checks(words)

    def commentary(self, record: GameRecord, words: Lexicon, viewer: int | None = None) -> Commentary:
        from arena.games.auction.views.commentary import AuctionCommentary

        return AuctionCommentary(record, words, viewer)

    def replay(
        self, record: GameRecord, words: Lexicon, title: str, chapter: int | None = None
    ) -> Iterator[str]:
        from arena.games.auction.views.commentary import replay

        return replay(record, words, title, chapter)

    def ask_person(self, verb: str, request_text: str, words: Lexicon) -> str:
        from arena.games.auction.views.person import ask_bid, ask_word

        fields = request_text.split()
        return ask_bid(*fields) if verb == protocol.BID.verb else ask_word(fields[0], words)

    def request_at(self, moment: Moment) -> Request:
        return protocol.WORD if moment[1] is None else protocol.BID

    def play_style(self) -> PlayStyle:
        from arena.games.auction.play_style import AuctionPlayStyle

        return AuctionPlayStyle()

    def report(self) -> ReportPart[GameRecord]:
        from arena.games.auction.report.part import AuctionReport

        return AuctionReport()


GAME = SevenLetterWord()
