"""The crossword game behind the arena's interface."""

from collections.abc import Iterator
from types import MappingProxyType

from arena.games.crossword import protocol
from arena.games.crossword.bots.catalog import BUILTINS, STARTERS
from arena.games.crossword.record import GameRecord
from arena.games.crossword.rules import PLAYERS, WORD_RULES
from arena.games.crossword.scoring import SCORING
from arena.games.crossword.state import GameState
from arena.games.crossword.views.gcg import write_gcg
from arena.games.words.game import WordGame
from arena.games.words.lexicon import Lexicon
from arena.model.chair import Chair
from arena.model.commentary import Commentary
from arena.model.luck import Deal
from arena.model.mistakes import Mistake
from arena.model.play_style import PlayStyle
from arena.model.report import ReportPart
from arena.model.scenarios import Checks
from arena.model.settings import Settings


class Crossword(WordGame):
    words = WORD_RULES
    referee = protocol.CrosswordReferee
    requests = (protocol.MOVE,)
    scoring = SCORING
    record_type = GameRecord
    builtins = BUILTINS
    starters = STARTERS
    commands = MappingProxyType({"crossword": "arena.games.crossword.commands"})
    replay_formats = MappingProxyType({"gcg": write_gcg})

    def new_state(self, settings: Settings, words: Lexicon, deal: Deal) -> GameState:
        self.check_table(words, PLAYERS)
        return GameState(words, deal)

    def handshake(self, words: Lexicon, path: str) -> str:
        return protocol.handshake(path, words.rules)

    def checks(self, words: Lexicon) -> Checks:
        from arena.games.crossword.checks import checks

        return checks(words)

    def commentary(self, record: GameRecord, words: Lexicon, viewer: int | None = None) -> Commentary:
        from arena.games.crossword.views.commentary import CrosswordCommentary

        return CrosswordCommentary(record, words, viewer)

    def replay(
        self, record: GameRecord, words: Lexicon, title: str, chapter: int | None = None
    ) -> Iterator[str]:
        from arena.games.crossword.views.commentary import replay

        return replay(record, words, title, chapter)

    def chair(self, state: GameState, seat: int) -> Chair:
        from arena.games.crossword.chair import CrosswordChair

        return CrosswordChair(state, seat)

    def mistakes(self, record: GameRecord, seat: int, words: Lexicon) -> Iterator[Mistake]:
        from arena.games.crossword.coach import mistakes

        return mistakes(record, seat, words)

    def play_style(self) -> PlayStyle:
        from arena.games.crossword.play_style import CrosswordPlayStyle

        return CrosswordPlayStyle()

    def report(self) -> ReportPart[GameRecord]:
        from arena.games.crossword.report.part import CrosswordReport

        return CrosswordReport()


GAME = Crossword("crossword", GameState, range(PLAYERS, PLAYERS + 1), title="the crossword game")
