"""The crossword game's part of the report."""

from pathlib import Path
from types import MappingProxyType

from arena.games.crossword.record import GameRecord
from arena.games.crossword.report.survey import SCORE_BARS, SCORE_STEP, CrosswordSurvey
from arena.games.crossword.tiles import RACK_SIZE, tile_counts
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.report import TILES
from arena.model.report import Fields, ReportPart
from arena.model.settings import Settings


def _constants(rules: HouseRules) -> Fields:
    written = rules.tiles.written
    return {
        "size": len(rules.board),
        "premiums": "".join(rules.board),
        "rack": RACK_SIZE,
        "bonus": rules.bonus,
        "counts": {written(tile): count for tile, count in tile_counts(rules).items()},
        "values": {written(tile): value for tile, value in rules.tiles.values.items()},
        "scoreStep": SCORE_STEP,
        "scoreBars": SCORE_BARS,
    }


class CrosswordReport(ReportPart[GameRecord]):
    folder = Path(__file__).parent
    scripts = (TILES, "moments", "board", "scene", "sheet", "verdicts", "style", "words")
    styles = (TILES, "board", "scene")
    tabs = MappingProxyType({"words": "Words"})
    landmark = "bingo"
    surveyed = "Plays and words"

    def rules_in_play(self, lexicon: Lexicon) -> Fields:
        return _constants(lexicon.rules)

    def survey(self, lexicon: Lexicon) -> CrosswordSurvey:
        return CrosswordSurvey(lexicon.rules)

    def survey_work(self, settings: Settings) -> int:
        return 800

    def replay(self, record: GameRecord, lexicon: Lexicon) -> Fields:
        written = record.rules.tiles.written
        return {
            "turns": [(written(turn.rack), written(str(turn.move)), turn.score) for turn in record.turns],
            "left": list(map(written, record.left)),
        }

    def verdicts(self, record: GameRecord, lexicon: Lexicon) -> list[Fields]:
        from arena.games.crossword.engine.turn_verdicts import review_turns

        written = record.rules.tiles.written
        return [
            {
                "best": written(str(each.best.move)),
                "score": each.best.move.score,
                "loss": loss,
                "kind": each.mistake,
            }
            if (loss := round(each.loss, 1))
            else {"loss": 0}
            for each in review_turns(record.turns, lexicon)
        ]
