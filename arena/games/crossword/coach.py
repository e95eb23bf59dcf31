"""Words for the engine's verdicts on one seat."""

from collections.abc import Iterator

from arena.games.crossword.engine import review
from arena.games.crossword.engine.kibitzer import Choice
from arena.games.crossword.record import GameRecord
from arena.model.mistakes import Mistake
from arena.words.lexicon import Lexicon

_KINDS = {
    review.Mistake.LOST_TURN: "passing with a move to make",
    review.Mistake.ENDGAME: "misplaying the endgame",
    review.Mistake.MISSED_BINGO: "missing a bingo",
    review.Mistake.NO_EXCHANGE: "playing a rack that needs an exchange",
    review.Mistake.NEEDLESS_EXCHANGE: "exchanging with a good play at hand",
    review.Mistake.LEAVE: "keeping poor tiles",
    review.Mistake.SCORE: "missing a higher score",
    review.Mistake.POSITION: "opening the board",
}


def mistakes(record: GameRecord, seat: int, words: Lexicon) -> Iterator[Mistake]:
    for verdict in review.review_turns(record.turns, words):
        if verdict.moment.seat == seat and verdict.mistake:
            rack = verdict.moment.position.rack
            story = f"with {rack}, it played {_told(verdict.played)}; better is {_told(verdict.best)}"
            command = ("crossword", "endgame" if verdict.method is review.Method.ENDGAME else "moves")
            flags = ("--turn", str(verdict.turn))
            yield Mistake(_KINDS[verdict.mistake], verdict.loss, (verdict.turn,), story, command, flags)


def _told(choice: Choice) -> str:
    return f"{choice.move} ({choice.move.score}, keeping {choice.leave or 'nothing'})"
