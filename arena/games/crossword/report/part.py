"""The crossword game's part of the report."""

from pathlib import Path
from types import MappingProxyType

from arena.games.crossword.board import PREMIUMS, SIZE
from arena.games.crossword.record import GameRecord
from arena.games.crossword.report.survey import SCORE_BARS, SCORE_STEP, CrosswordSurvey
from arena.games.crossword.tiles import BONUS, COUNTS, RACK_SIZE
from arena.games.words.lexicon import Lexicon
from arena.games.words.report import TILES
from arena.games.words.tiles import VALUES
from arena.model.report import Fields, ReportPart
from arena.model.settings import Settings


class CrosswordReport(ReportPart[GameRecord]):
    folder = Path(__file__).parent
    scripts = (TILES, "moments", "board", "scene", "sheet", "verdicts", "style", "words")
    styles = (TILES, "board", "scene")
    tabs = MappingProxyType({"words": "Words"})
    landmark = "bingo"
    surveyed = "Plays and words"
    rules = MappingProxyType(
        {
            "size": SIZE,
            "premiums": PREMIUMS.replace("/", ""),
            "rack": RACK_SIZE,
            "bonus": BONUS,
            "counts": COUNTS,
            "values": VALUES,
            "scoreStep": SCORE_STEP,
            "scoreBars": SCORE_BARS,
        }
    )

    def survey(self, lexicon: Lexicon) -> CrosswordSurvey:
        return CrosswordSurvey()

    def survey_work(self, settings: Settings) -> int:
        return 800

    def replay(self, record: GameRecord, lexicon: Lexicon) -> Fields:
        return {
            "turns": [(turn.rack, str(turn.move), turn.score) for turn in record.turns],
            "left": record.left,
        }

    def verdicts(self, record: GameRecord, lexicon: Lexicon) -> list[Fields]:
        from arena.games.crossword.engine.turn_verdicts import review_turns

        return [
            {"best": str(each.best.move), "score": each.best.move.score, "loss": loss, "kind": each.mistake}
            if (loss := round(each.loss, 1))
            else {"loss": 0}
            for each in review_turns(record.turns, lexicon)
        ]
