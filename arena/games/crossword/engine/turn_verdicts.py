"""Each turn of a game beside the engine's own choice."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from arena.games.crossword.engine.endgame import KIBITZER_WORK, Budget, Endgame
from arena.games.crossword.engine.history import Moment, moments_of
from arena.games.crossword.engine.kibitzer import Choice, Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.prepare import load_kibitzer
from arena.games.crossword.moves import PASS, Exchange, Play, Turn
from arena.games.words.lexicon import Lexicon

CANDIDATES = 10
PLIES = 2


class Method(StrEnum):
    KIBITZER = "kibitzer"  # values are equities
    SIMULATION = "simulation"  # valuations
    ENDGAME = "endgame"  # gains in spread until the end


class Mistake(StrEnum):
    LOST_TURN = "lost turn"  # a pass, a fault or a withdrawn play
    ENDGAME = "endgame"
    MISSED_BINGO = "missed bingo"
    NO_EXCHANGE = "should exchange"
    NEEDLESS_EXCHANGE = "should play"
    LEAVE = "leave"  # most of the loss is in the tiles kept
    SCORE = "score"
    POSITION = "position"  # no worse in equity, but worse in the turns that follow


class Verdict(NamedTuple):
    turn: int  # from 1
    moment: Moment
    played: Choice
    best: Choice  # the move that was played, if none is better
    value: float  # of the best move
    loss: float  # never below 0
    method: Method

    @property
    def mistake(self) -> Mistake | None:
        played, best = self.played, self.best
        if not self.loss:
            return None
        if self.method is Method.ENDGAME:
            return Mistake.ENDGAME
        if played.move == PASS:
            return Mistake.LOST_TURN
        if _is_bingo(best) and not _is_bingo(played):
            return Mistake.MISSED_BINGO
        if isinstance(best.move, Exchange) != isinstance(played.move, Exchange):
            return Mistake.NO_EXCHANGE if isinstance(best.move, Exchange) else Mistake.NEEDLESS_EXCHANGE
        if played.equity >= best.equity:
            return Mistake.POSITION
        in_leave = best.leave_value - played.leave_value > best.move.score - played.move.score
        return Mistake.LEAVE if in_leave else Mistake.SCORE


class Reviewer:
    def __init__(self, kibitzer: Kibitzer, iterations: int = 0, seed: int = 0, jobs: int = 1) -> None:
        self._kibitzer, self._endgame = kibitzer, Endgame(kibitzer)
        self._iterations, self._seed = iterations, seed
        if iterations:
            from arena.games.crossword.engine.simulation import Simulator

            self._simulator = Simulator(kibitzer, jobs)

    def verdicts(self, moments: Sequence[Moment]) -> Iterator[Verdict]:
        for turn, moment in enumerate(moments, start=1):
            position, played = moment.position, self._kibitzer.appraise(moment.position, moment.move or PASS)
            if moment.move is None or not position.rack:
                yield Verdict(turn, moment, played, played, 0, 0, Method.KIBITZER)  # too little is known
                continue
            if not position.bag and not moment.is_partial:
                method, (best, value, own) = Method.ENDGAME, self._searched(position, played)
            elif self._iterations and not moment.is_partial:
                method, (best, value, own) = Method.SIMULATION, self._simulated(position, played)
            else:
                best = self._kibitzer.best(position)
                method, value, own = Method.KIBITZER, best.equity, played.equity
            if own >= value:
                best, value = played, own
            yield Verdict(turn, moment, played, best, value, round(value - own, 4), method)

    def _searched(self, position: Position, played: Choice) -> tuple[Choice, float, float]:
        """The best move as the built-in kibitzer finds it, then its value and the played move's."""
        endgame = self._endgame
        endgame.forget()
        outlook = endgame.look(position, Budget(KIBITZER_WORK))
        if outlook.move == played.move:
            return played, outlook.value, outlook.value
        value, own = (
            endgame.value_of(position, move, Budget(KIBITZER_WORK)).value
            for move in (outlook.move, played.move)
        )
        return self._kibitzer.appraise(position, outlook.move), value, own

    def _simulated(self, position: Position, played: Choice) -> tuple[Choice, float, float]:
        others = [one for one in self._kibitzer.candidates(position, CANDIDATES) if one.move != played.move]
        self._simulator.set_up(position, PLIES, self._seed)
        results = self._simulator.run([played, *others], self._iterations, drop=False)
        best = max(results, key=lambda result: result.valuation)
        return best.choice, best.valuation, next(one.valuation for one in results if one.choice is played)


def review_turns(turns: Sequence[Turn], lexicon: Lexicon) -> list[Verdict]:
    """The kibitzer's verdict on each turn of a stored game. Builds the list's tables on first use."""
    return list(_reviewer(lexicon).verdicts(moments_of(turns)))


@lru_cache(maxsize=1)
def _reviewer(lexicon: Lexicon) -> Reviewer:
    return Reviewer(load_kibitzer(lexicon))


def _is_bingo(choice: Choice) -> bool:
    return isinstance(choice.move, Play) and choice.move.is_bingo
