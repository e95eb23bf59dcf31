"""A verdict as plain data, for JSON, the cache of reviews and pages. Tiles are still one character each."""

from typing import Any

from arena.games.crossword.engine.history import History, Moment
from arena.games.crossword.engine.reasons import reason
from arena.games.crossword.engine.turn_verdicts import Verdict
from arena.games.crossword.moves import IllegalMove
from arena.games.crossword.rules import judge
from arena.games.words.lexicon import Lexicon

Facts = dict[str, Any]

STAGES = {"opening": 60, "middle": 15, "late": 1, "endgame": 0}  # the fewest tiles in the bag


def stage_of(bag: int) -> str:
    return next(stage for stage, fewest in STAGES.items() if bag >= fewest)


def turn_facts(turn: int, verdict: Verdict | None, history: History, lexicon: Lexicon) -> Facts:
    moment = history.moments[turn - 1]
    win, best_win = (round(one.win, 6) for one in (verdict.own, verdict.top)) if verdict else (0, 0)
    return {
        "turn": turn,
        "player": history.players[moment.seat],
        "seat": moment.seat,
        "rack": moment.position.rack,
        "totals": moment.position.totals[:: -1 if moment.seat else 1],  # before the turn
        "bag": moment.position.bag,
        "stage": stage_of(moment.position.bag),
        "move": str(moment.move or "exchange"),
        "score": moment.move.score if moment.move else 0,
        "best": verdict and str(verdict.best.move),
        "best_score": verdict and verdict.best.move.score,
        "loss": verdict and verdict.loss,
        "win": verdict and win,
        "best_win": verdict and best_win,
        "win_loss": verdict and round(best_win - win, 6),
        "mistake": verdict and verdict.mistake,
        "reason": reason(moment, verdict),
        "method": verdict and verdict.method,
        "partial_rack": bool(moment.position.missing),
        "withdrawn": moment.withdrawn and str(moment.withdrawn),
        "unlisted": not _is_listed(moment, lexicon),
    }


def cost(turn: Facts) -> tuple[float, float]:
    """Orders mistakes."""
    return round(turn["win_loss"], 3), turn["loss"]


def _is_listed(moment: Moment, lexicon: Lexicon) -> bool:
    try:
        judge(moment.position.board, str(moment.move or "pass"), words=lexicon.words)
    except IllegalMove:
        return False
    return True
