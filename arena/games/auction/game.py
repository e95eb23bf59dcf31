"""Seven Letter Word behind the arena's interface."""

from collections.abc import Collection, Iterator, Mapping
from types import MappingProxyType
from typing import Any

from arena.games.auction import protocol
from arena.games.auction.bots.catalog import BUILTINS, STARTERS
from arena.games.auction.draw import Draw
from arena.games.auction.record import GameRecord
from arena.games.auction.rules import MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS, Rules
from arena.games.auction.scoring import scoring_under
from arena.games.auction.state import GameState
from arena.games.auction.tiles import RACK_SIZE
from arena.games.words.game import WordGame
from arena.games.words.house_rules import USUAL, HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.rules import WordRules
from arena.model.chair import Chair
from arena.model.commentary import Commentary
from arena.model.figures import Scoring
from arena.model.luck import Deal
from arena.model.mistakes import Mistake
from arena.model.play_style import PlayStyle
from arena.model.record import Moment
from arena.model.referee import Request
from arena.model.report import ReportPart
from arena.model.scenarios import Checks
from arena.model.settings import Setting, Settings, Variant


def _without_sevens(words: Collection[str]) -> str | None:
    short = all(len(word) < RACK_SIZE for word in words)
    return f"no word has {RACK_SIZE} letters, so nobody can earn the bonus" if short else None


WORDS = WordRules(1, RACK_SIZE, "wordlists", _without_sevens)


class SevenLetterWord(WordGame):
    words = WORDS
    referee = protocol.AuctionReferee
    requests = (protocol.BID, protocol.WORD)
    scoring = scoring_under(USUAL)
    record_type = GameRecord
    builtins = BUILTINS
    starters = STARTERS
    commands = MappingProxyType(
        {name: f"arena.games.auction.commands.{name}" for name in ("analyze", "leaves")}
    )
    chapter = "round"

    def new_state(self, settings: Settings, words: Lexicon, deal: Deal) -> GameState:
        self.check_table(words, settings["players"])
        return GameState(Rules.of(settings), words, Draw(deal, words.rules.tiles.bag))

    def scoring_with(self, label: Mapping[str, Any]) -> Scoring:
        return scoring_under(HouseRules.from_json(dict(label)))

    def handshake(self, words: Lexicon, path: str) -> str:
        return protocol.handshake(path, words.rules.tiles)

    def mistakes(self, record: GameRecord, seat: int, words: Lexicon) -> Iterator[Mistake] | None:
        from arena.games.auction.coach import mistakes
        from arena.games.auction.engine.reach import why_not

        return None if why_not(words.rules) else mistakes(record, seat, words)

    def checks(self, words: Lexicon) -> Checks:
        from arena.games.auction.checks import checks

        self.check_table(words, MIN_PLAYERS)
        return checks(words)

    def commentary(self, record: GameRecord, words: Lexicon, viewer: int | None = None) -> Commentary:
        from arena.games.auction.views.commentary import AuctionCommentary

        return AuctionCommentary(record, words, viewer)

    def replay(
        self, record: GameRecord, words: Lexicon, title: str, chapter: int | None = None
    ) -> Iterator[str]:
        from arena.games.auction.views.commentary import replay

        return replay(record, words, title, chapter)

    def chair(self, state: GameState, seat: int) -> Chair:
        from arena.games.auction.chair import AuctionChair

        return AuctionChair(state, seat)

    def request_at(self, moment: Moment) -> Request:
        return protocol.WORD if moment[1] is None else protocol.BID

    def play_style(self) -> PlayStyle:
        from arena.games.auction.play_style import AuctionPlayStyle

        return AuctionPlayStyle()

    def report(self) -> ReportPart[GameRecord]:
        from arena.games.auction.report.part import AuctionReport

        return AuctionReport()


GAME = SevenLetterWord(
    name="auction",
    title="Seven Letter Word",
    state=GameState,
    players=range(MIN_PLAYERS, MAX_PLAYERS + 1),
    settings=(
        Variant(
            "hidden",
            default=3,
            values=range(RACK_SIZE + 1),
            help="Concealed letters for each player.",
            other_names=("concealed",),
            meaning="the number of hidden letters",
        ),
        Setting("rounds", default=10, values=range(1, MAX_ROUNDS + 1), help="Rounds a game.", unit="round"),
    ),
)
