"""Each turn of a game beside the engine's own choice."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from arena.games.crossword.engine import endings
from arena.games.crossword.engine.decency import is_decent
from arena.games.crossword.engine.endgame import KIBITZER_WORK, Budget, Endgame
from arena.games.crossword.engine.history import Moment, moments_of
from arena.games.crossword.engine.inference import likely_leaves
from arena.games.crossword.engine.kibitzer import Choice, Kibitzer
from arena.games.crossword.engine.model import Model
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.pre_endgame import LARGEST_BAG, Prospect, weigh_draws
from arena.games.crossword.engine.prepare import load_kibitzer
from arena.games.crossword.engine.ranking import (
    LEAST_LOSS,
    SPREAD_WEIGHT,
    Standing,
    outcome,
    points_lost,
    rank,
)
from arena.games.crossword.moves import PASS, Exchange, Move, Play, Turn
from arena.games.crossword.tiles import RACK_SIZE, without
from arena.games.words.lexicon import Lexicon

if TYPE_CHECKING:
    from arena.games.crossword.engine.simulation import Sequel, Simulator

CANDIDATES, LATE_CANDIDATES = 15, 40
PLIES = 2
SEQUELS = 1000  # iterations that tell what follows a mistake
QUICK_ITERATIONS = 32
_SHORTLIST = 6
WORK_FOR_DRAWS = 6 * KIBITZER_WORK
DEEPER = 2  # times the work of the kibitzer alone, in an endgame
WORK_TO_BLAME = 6 * KIBITZER_WORK  # a short search can overstate a loss in the endgame

Weighed = list[tuple[Choice, Standing]]  # the played move first


class Method(StrEnum):
    KIBITZER = "kibitzer"  # values are equities
    SIMULATION = "simulation"  # valuations
    DRAWS = "draws"  # the mean of those gains over every way that the last tiles may lie
    ENDGAME = "endgame"  # gains in spread until the end


class Mistake(StrEnum):
    LOST_TURN = "lost turn"  # a pass, a fault or a withdrawn play
    ENDGAME = "endgame"
    PRE_ENDGAME = "pre-endgame"
    ENDING = "end of the game"  # by turns with no tile placed: missed, or brought on at a loss
    MISSED_BINGO = "missed bingo"
    NO_EXCHANGE = "should exchange"
    NEEDLESS_EXCHANGE = "should play"
    LEAVE = "leave"  # most of the loss is in the tiles kept
    SCORE = "score"
    POSITION = "position"  # no worse in equity, but worse in the turns that follow


class Line(NamedTuple):
    """How an endgame goes on after a move."""

    moves: list[Move]  # from the rival's reply on
    stuck: str  # the rival's tiles that it can then never play


class Verdict(NamedTuple):
    turn: int  # from 1
    moment: Moment
    played: Choice
    best: Choice  # the move that was played, if none is better
    own: Standing
    top: Standing  # that of the best
    method: Method
    model: Model
    # What follows a mistake, and what follows the best.
    sequels: "tuple[Sequel, Sequel] | None" = None
    lines: tuple[Line, Line] | None = None
    prospects: tuple[Prospect, Prospect] | None = None

    @property
    def loss(self) -> float:
        """In points."""
        return round(points_lost(self.model, self.own, self.top, self.moment.position.bag), 4)

    @property
    def win_loss(self) -> float:
        return self.top.win - self.own.win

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
        if is_bingo(best) and not is_bingo(played):
            return Mistake.MISSED_BINGO
        if self.method is not Method.KIBITZER and position.bag < RACK_SIZE:
            return Mistake.PRE_ENDGAME
        if isinstance(best.move, Exchange) != isinstance(played.move, Exchange):
            return Mistake.NO_EXCHANGE if isinstance(best.move, Exchange) else Mistake.NEEDLESS_EXCHANGE
        if played.equity >= best.equity:
            return Mistake.POSITION
        in_leave = best.leave_value - played.leave_value > best.move.score - played.move.score
        return Mistake.LEAVE if in_leave else Mistake.SCORE


class Reviewer:
    """With no iterations, the kibitzer alone. A verdict depends on nothing but its own moment."""

    def __init__(self, kibitzer: Kibitzer, iterations: int = 0, seed: int = 0, jobs: int = 1) -> None:
        self._kibitzer, self._endgame = kibitzer, Endgame(kibitzer)
        self._iterations, self._seed, self._jobs = iterations, seed, jobs

    @cached_property
    def _simulator(self) -> "Simulator":
        from arena.games.crossword.engine.simulation import Simulator

        return Simulator(self._kibitzer, self._jobs)

    def verdicts(self, moments: Sequence[Moment]) -> Iterator[Verdict | None]:
        return (self.verdict(turn, moment) for turn, moment in enumerate(moments, start=1))

    def verdict(self, turn: int, moment: Moment) -> Verdict | None:
        """None if the rack or the move is not known in full."""
        position = moment.position
        if moment.move is None or position.missing:
            return None
        played = endings.appraised(self._kibitzer, position, moment.move)
        prospects = self._prospects(position, played)
        method, weighed = self._weighed(position, played, prospects)
        own = weighed[0][1]
        # No gain in spread is held against a move that wins more often.
        offered = [
            (choice, standing)
            for choice, standing in weighed[1:]
            if standing.win >= own.win and is_decent(position.board, choice.move)
        ]
        best, top = rank([weighed[0], *offered], lambda pair: pair[1])[0]
        verdict = Verdict(turn, moment, played, best, own, top, method, self._kibitzer.model)
        if not verdict.loss:
            return verdict._replace(best=played, top=own)
        if not self._iterations:
            return verdict
        if method is Method.ENDGAME:
            return verdict._replace(lines=(self._line(position, played), self._line(position, best)))
        if method is Method.DRAWS:
            return verdict._replace(
                prospects=(prospects[0], next(one for one in prospects if one.move == best.move))
            )
        sequel = self._simulator.sequel
        return verdict._replace(sequels=(sequel(played, SEQUELS), sequel(best, SEQUELS)))

    def _weighed(
        self, position: Position, played: Choice, prospects: list[Prospect]
    ) -> tuple[Method, Weighed]:
        if position.is_endgame:
            return Method.ENDGAME, self._searched(position, played)
        if position.ends_game(played.move) and (end := endings.ending(position, played.move)).win == 1:
            return Method.KIBITZER, [(played, end)]  # a sure win is no mistake
        if prospects and not any(one.sampled for one in prospects[:2]):
            return Method.DRAWS, self._over_all_draws(position, prospects)
        if self._iterations:  # its draws are many more than those that the search samples
            return Method.SIMULATION, self._simulated(
                position, played, [one.move for one in prospects[:_SHORTLIST]]
            )
        return Method.KIBITZER, self._kibitzed(position, played)

    def _prospects(self, position: Position, played: Choice) -> list[Prospect]:
        """Near the end, that of the played move, and then all from the best down."""
        if not (self._iterations and 0 < position.bag <= LARGEST_BAG):
            return []
        self._endgame.forget()
        ranked = weigh_draws(
            self._kibitzer, self._endgame, position, Budget(WORK_FOR_DRAWS), [played.move]
        ).ranked
        return [next(one for one in ranked if one.move == played.move), *ranked]

    def _over_all_draws(self, position: Position, prospects: list[Prospect]) -> Weighed:
        own, *others = prospects

        def is_clear(one: Prospect) -> bool:
            if one.win > own.win or (one.exact and own.exact):
                return True
            # Spread is no reason to risk a win, and a few points between two estimates say nothing.
            return (one.sure or own.win < 1) and SPREAD_WEIGHT * (one.value - own.value) > LEAST_LOSS

        kept = [own, *(one for one in others if not one.sampled and is_clear(one))]
        return [(endings.appraised(self._kibitzer, position, one.move), one.standing) for one in kept]

    def _kibitzed(self, position: Position, played: Choice) -> Weighed:
        best = self._kibitzer.best(position)
        if endings.is_stalling(position) or not is_decent(position.board, best.move):
            choices = endings.ranked_moves(self._kibitzer, position).choices
            best = next(one for one in choices if is_decent(position.board, one.move))
        if position.bag < RACK_SIZE and best.equity > played.equity:
            # Equity must not fault a sure win, nor the only hope.
            self._simulator.set_up(position, PLIES, self._seed)
            first, second = self._simulator.run([best, played], QUICK_ITERATIONS, drop=False)
            if first.choice is played and first.standing.grade > second.standing.grade:
                return [(played, first.standing)]
        return [
            (choice, endings.standing(self._kibitzer.model, position, choice)) for choice in (played, best)
        ]

    def _searched(self, position: Position, played: Choice) -> Weighed:
        """Beside the move that the built-in kibitzer finds, and those that end the game."""
        endgame, effort = self._endgame, DEEPER if self._iterations else 1
        endgame.forget()
        found = endgame.look(position, Budget(effort * KIBITZER_WORK))
        outlooks = [found]
        if found.move != played.move:
            for work in (KIBITZER_WORK, WORK_TO_BLAME):
                best, own = (
                    endgame.value_of(position, one, Budget(effort * work))
                    for one in (found.move, played.move)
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

    def _line(self, position: Position, choice: Choice) -> Line:
        if position.ends_game(choice.move):
            return Line([], "")
        after = position.after(choice.move, position.unseen)
        moves = self._endgame.solve(after, Budget(KIBITZER_WORK)).line
        left = without(after.rack, "".join(move.tiles for move in moves[::2]))
        playable = "".join(one.move.tiles for one in self._kibitzer.moves(after).choices)
        return Line(moves, "".join(tile for tile in left if tile not in playable))

    def _simulated(self, position: Position, played: Choice, more: list[Move]) -> Weighed:
        from arena.games.crossword.engine.valuation import LATE

        kibitzer, iterations = self._kibitzer, self._iterations
        choices = endings.candidates(
            kibitzer, position, LATE_CANDIDATES if position.bag <= LATE else CANDIDATES
        )
        listed = [one.move for one in choices]
        choices += [endings.appraised(kibitzer, position, move) for move in more if move not in listed]
        others = [one for one in choices if one.move != played.move and is_decent(position.board, one.move)]
        leaves = likely_leaves(kibitzer, position, self._seed, iterations)
        self._simulator.set_up(position, PLIES, self._seed, leaves)
        return [(one.choice, one.standing) for one in self._simulator.challenge(played, others, iterations)]


def review_turns(turns: Sequence[Turn], lexicon: Lexicon) -> list[Verdict]:
    """The kibitzer's verdict on each turn of a stored game. Builds the list's tables on first use."""
    return list(filter(None, _reviewer(lexicon).verdicts(moments_of(turns, lexicon.rules))))


@lru_cache(maxsize=1)
def _reviewer(lexicon: Lexicon) -> Reviewer:
    return Reviewer(load_kibitzer(lexicon))


def is_bingo(choice: Choice) -> bool:
    return isinstance(choice.move, Play) and choice.move.is_bingo
