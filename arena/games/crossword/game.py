"""The crossword game behind the arena's interface."""

from collections.abc import Iterator
from random import Random
from types import MappingProxyType

from arena.game import Game
from arena.games.crossword import protocol
from arena.games.crossword.bots.catalog import BUILTINS, STARTERS
from arena.games.crossword.protocol import Situation
from arena.games.crossword.record import GameRecord
from arena.games.crossword.rules import PLAYERS, WORD_RULES
from arena.games.crossword.scoring import SCORING
from arena.games.crossword.state import GameState
from arena.games.crossword.verify import discrepancy
from arena.games.crossword.views.gcg import write_gcg
from arena.games.words.lexicon import Lexicon
from arena.model.commentary import Commentary
from arena.model.luck import Deal
from arena.model.mistakes import Mistake
from arena.model.play_style import PlayStyle
from arena.model.record import Moment
from arena.model.report import ReportPart
from arena.model.scenarios import Checks
from arena.model.seats import Seats


class Crossword(Game[GameRecord]):
    name = "crossword"
    title = "the crossword game"
    words = WORD_RULES
    players = range(PLAYERS, PLAYERS + 1)
    requests = (protocol.MOVE,)
    scoring = SCORING
    record_type = GameRecord
    builtins = BUILTINS
    starters = STARTERS
    commands = MappingProxyType({"crossword": "arena.games.crossword.commands"})
    chapter = "turn"
    replay_formats = MappingProxyType({"gcg": write_gcg})

    def handshake(self, words_path: str) -> str:
        return protocol.handshake(words_path)

    async def play(self, record: GameRecord, words: Lexicon, deal: Deal, seats: Seats) -> None:
        await protocol.play(GameState(words.words, deal), record, seats)

    def verify(self, record: GameRecord, words: Lexicon, deal: Deal) -> str | None:
        return discrepancy(record, GameState(words.words, deal))

    def reply(self, record: GameRecord, seat: int, moment: Moment) -> str:
        return str(record.turns[(moment[0] or 0) - 1].move)

    def stand_in(self, verb: str, request_text: str, words: Lexicon, dice: Random) -> str:
        from arena.games.crossword.search import best_play

        situation = Situation.read(request_text)
        return str(best_play(words, situation.board, situation.rack) or "pass")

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

    def ask_person(self, verb: str, request_text: str, words: Lexicon) -> str:
        from arena.games.crossword.views.person import ask_move

        return ask_move(Situation.read(request_text), words)

    def mistakes(self, record: GameRecord, seat: int, words: Lexicon) -> Iterator[Mistake]:
        from arena.games.crossword.coach import mistakes

        return mistakes(record, seat, words)

    def play_style(self) -> PlayStyle:
        from arena.games.crossword.play_style import CrosswordPlayStyle

        return CrosswordPlayStyle()

    def report(self) -> ReportPart[GameRecord]:
        from arena.games.crossword.report.part import CrosswordReport

        return CrosswordReport()


GAME = Crossword()
