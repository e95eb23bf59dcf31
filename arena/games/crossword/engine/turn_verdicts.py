"""Each turn of a game beside the engine's own choice."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from arena.games.crossword.engine import endings
from arena.games.crossword.engine.decency import is_decent
from arena.games.crossword.engine.endgame import KIBITZER_WORK, Budget, Endgame
from arena.games.crossword.engine.history import Moment, moments_of
from arena.games.crossword.engine.kibitzer import Choice, Kibitzer
from arena.games.crossword.engine.model import Model
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.prepare import load_kibitzer
from arena.games.crossword.engine.ranking import Standing, outcome, points_lost, rank
from arena.games.crossword.moves import PASS, Exchange, Play, Turn
from arena.games.words.lexicon import Lexicon

CANDIDATES = 10
PLIES = 2
WORK_TO_BLAME = 6 * KIBITZER_WORK  # a short search can overstate a loss in the endgame

Weighed = list[tuple[Choice, Standing]]  # the played move first


class Method(StrEnum):
    KIBITZER = "kibitzer"  # values are equities
    SIMULATION = "simulation"  # valuations
    ENDGAME = "endgame"  # gains in spread until the end


class Mistake(StrEnum):
    LOST_TURN = "lost turn"  # a pass, a fault or a withdrawn play
    ENDGAME = "endgame"
    ENDING = "end of the game"  # by turns with no tile placed: missed, or brought on at a loss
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
    loss: float  # never below 0
    method: Method
    model: Model

    @property
    def mistake(self) -> Mistake | None:
        played, best = self.played, self.best
        if not self.loss:
            return None
        if self.method is Method.ENDGAME:
            return Mistake.ENDGAME
        position = self.moment.position
        if any(position.ends_game(one.move) for one in (played, best)):
            return Mistake.ENDING
        if (
            endings.best_chance(position, played.move)
            == endings.standing(self.model, position, played).win
            < 1
        ):
            return Mistake.ENDING  # the rival can now end it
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

    def verdicts(self, moments: Sequence[Moment]) -> Iterator[Verdict | None]:
        """None for a turn whose rack or move is not known in full."""
        for turn, moment in enumerate(moments, start=1):
            position = moment.position
            if moment.move is None or position.missing:
                yield None
                continue
            played = endings.appraised(self._kibitzer, position, moment.move)
            if position.is_endgame:
                method, weighed = Method.ENDGAME, self._searched(position, played)
            elif position.ends_game(played.move) and (end := endings.ending(position, played.move)).win == 1:
                method, weighed = Method.KIBITZER, [(played, end)]  # a sure win is no mistake
            elif self._iterations:
                method, weighed = Method.SIMULATION, self._simulated(position, played)
            else:
                method, weighed = Method.KIBITZER, self._kibitzed(position, played)
            offered = [pair for pair in weighed[1:] if is_decent(position.board, pair[0].move)]
            best, standing = rank([weighed[0], *offered], lambda pair: pair[1])[0]
            loss = round(points_lost(self._kibitzer.model, weighed[0][1], standing, position.bag), 4)
            yield Verdict(turn, moment, played, best if loss else played, loss, method, self._kibitzer.model)

    def _kibitzed(self, position: Position, played: Choice) -> Weighed:
        best = self._kibitzer.best(position)
        if endings.is_stalling(position) or not is_decent(position.board, best.move):
            choices = endings.ranked_moves(self._kibitzer, position).choices
            best = next(one for one in choices if is_decent(position.board, one.move))
        return [
            (choice, endings.standing(self._kibitzer.model, position, choice)) for choice in (played, best)
        ]

    def _searched(self, position: Position, played: Choice) -> Weighed:
        """Beside the move that the built-in kibitzer finds, and those that end the game."""
        endgame = self._endgame
        endgame.forget()
        found = endgame.look(position, Budget(KIBITZER_WORK))
        outlooks = [found]
        if found.move != played.move:
            for work in (KIBITZER_WORK, WORK_TO_BLAME):
                best, own = (
                    endgame.value_of(position, one, Budget(work)) for one in (found.move, played.move)
                )
                if own.value >= best.value or (own.exact and best.exact):
                    break
            outlooks = [own, best]
        weighed = [
            (
                endings.appraised(self._kibitzer, position, one.move),
                Standing(outcome(position.spread + one.value), one.value, one.exact),
            )
            for one in outlooks
        ]
        ends = endings.best_endings(self._kibitzer, position)
        return weighed + [(choice, endings.ending(position, choice.move)) for choice in ends]

    def _simulated(self, position: Position, played: Choice) -> Weighed:
        others = [
            one for one in endings.candidates(self._kibitzer, position, CANDIDATES) if one.move != played.move
        ]
        self._simulator.set_up(position, PLIES, self._seed)
        results = self._simulator.run([played, *others], self._iterations, drop=False)
        results.sort(key=lambda result: result.choice is not played)
        return [(result.choice, result.standing) for result in results]


def review_turns(turns: Sequence[Turn], lexicon: Lexicon) -> list[Verdict]:
    """The kibitzer's verdict on each turn of a stored game. Builds the list's tables on first use."""
    return list(filter(None, _reviewer(lexicon).verdicts(moments_of(turns, lexicon.rules))))


@lru_cache(maxsize=1)
def _reviewer(lexicon: Lexicon) -> Reviewer:
    return Reviewer(load_kibitzer(lexicon))


def _is_bingo(choice: Choice) -> bool:
    return isinstance(choice.move, Play) and choice.move.is_bingo
