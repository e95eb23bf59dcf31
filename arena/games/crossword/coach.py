"""Words for the engine's verdicts on one seat."""

from collections.abc import Iterator

from arena.games.crossword.engine import turn_verdicts
from arena.games.crossword.engine.kibitzer import Choice
from arena.games.crossword.record import GameRecord
from arena.games.words.lexicon import Lexicon
from arena.model.mistakes import Mistake

_KINDS = {
    turn_verdicts.Mistake.LOST_TURN: "passing with a move to make",
    turn_verdicts.Mistake.ENDGAME: "misplaying the endgame",
    turn_verdicts.Mistake.ENDING: "misjudging the end by six turns with no tile placed",
    turn_verdicts.Mistake.MISSED_BINGO: "missing a bingo",
    turn_verdicts.Mistake.NO_EXCHANGE: "playing a rack that needs an exchange",
    turn_verdicts.Mistake.NEEDLESS_EXCHANGE: "exchanging with a good play at hand",
    turn_verdicts.Mistake.LEAVE: "keeping poor tiles",
    turn_verdicts.Mistake.SCORE: "missing a higher score",
    turn_verdicts.Mistake.POSITION: "opening the board",
}


def mistakes(record: GameRecord, seat: int, words: Lexicon) -> Iterator[Mistake]:
    for verdict in turn_verdicts.review_turns(record.turns, words):
        if verdict.moment.seat == seat and verdict.mistake:
            rack = verdict.moment.position.rack
            story = f"with {rack}, it played {_told(verdict.played)}; better is {_told(verdict.best)}"
            story = words.rules.tiles.written(story)
            command = ("crossword", "endgame" if verdict.method is turn_verdicts.Method.ENDGAME else "moves")
            flags = ("--turn", str(verdict.turn))
            yield Mistake(_KINDS[verdict.mistake], verdict.loss, (verdict.turn,), story, command, flags)


def _told(choice: Choice) -> str:
    return f"{choice.move} ({choice.move.score}, keeping {choice.leave or 'nothing'})"
