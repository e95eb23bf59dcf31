"""With one to four tiles in the bag: each move against each way that the unseen tiles may lie.

A play that empties the bag leaves an endgame for each draw, and those can be proved. After any other move the
players are still guessing. Each then chooses by what it can see alone, and takes all ways for its unseen
tiles to lie as equally likely. That is a model of play, so such a move is only ever estimated.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import inf
from random import Random
from typing import NamedTuple

from arena.games.crossword.engine.endgame import DEEPEST, Budget, Endgame
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.ranking import Standing, outcome, rank
from arena.games.crossword.moves import PASS, Move
from arena.games.crossword.tiles import without

LARGEST_BAG = 4
REPLIES = 5  # that a guessing rival weighs, beside the pass
_CHOICE_WORK = 20


class Effort(NamedTuple):
    ways: float = inf  # the most ways for the tiles to lie that are tried for a play that empties the bag
    guessed_ways: float = inf  # and for any other move
    depth: int = 0  # of each endgame's search
    proof: float = 0  # the work that each may take to prove who wins
    foresight: bool = False  # whether the next player weighs its replies. If not, it plays as the kibitzer


# Each round tries so many of the best moves, or with 0 all of them.
ROUNDS = [
    (100, Effort(12, 12)),
    (24, Effort(48, 48)),
    (10, Effort(guessed_ways=120)),
    (8, Effort(guessed_ways=64, depth=1, proof=300, foresight=True)),
    (5, Effort(guessed_ways=256, depth=2, proof=3_000, foresight=True)),
    (5, Effort(depth=3, proof=30_000, foresight=True)),
    (5, Effort(depth=4, proof=300_000, foresight=True)),
    (5, Effort(depth=DEEPEST, foresight=True)),
    (0, Effort(depth=DEEPEST, foresight=True)),
]
REPLY_EFFORT = Effort(12, 12)


class Result(NamedTuple):
    """For the mover."""

    win: float
    value: float  # the gain in spread until the end
    exact: bool = False  # the value is proved
    sure: bool = False  # at least who wins is


class Draw(NamedTuple):
    tile: str  # the tiles that the move draws, or for a pass those in the bag
    ways: int
    value: float
    exact: bool
    win: float
    sure: bool


class Prospect(NamedTuple):
    move: Move
    win: float
    value: float
    draws: list[Draw]
    exact: bool
    sure: bool
    sampled: bool  # the draws are only some of those that are possible

    @property
    def standing(self) -> Standing:
        return Standing(self.win, self.value, self.sure)


class Prospects(NamedTuple):
    ranked: list[Prospect]  # those of the last whole round, so that all had the same search
    exact: bool  # whether every draw of every play that empties the bag was proved
    depth: int


class _Spent(Exception):
    pass


def weigh_draws(
    kibitzer: Kibitzer, endgame: Endgame, position: Position, budget: Budget, given: Sequence[Move] = ()
) -> Prospects:
    """The `given` moves stay among the ranked. One move is weighed, however small the budget."""
    search = _Search(kibitzer, endgame, budget)
    found = Prospects([], exact=False, depth=0)
    for width, effort in ROUNDS:
        moves = [prospect.move for prospect in found.ranked[:width]]
        moves = moves or [*(choice.move for choice in kibitzer.moves(position, width).choices), PASS]
        moves = list({str(move): move for move in [*given, *moves]}.values())
        fresh: list[Prospect] = []
        try:
            for move in moves:
                search.may_stop = bool(found.ranked) or len(fresh) > len(given)
                fresh.append(search.prospect(position, move, effort))
        except _Spent:
            return found if found.ranked else found._replace(ranked=_ranked(fresh))
        emptying = [each for each in fresh if len(each.move.tiles) >= position.bag]
        found = Prospects(_ranked(fresh), not width and all(each.exact for each in emptying), effort.depth)
    return found


def ways_to_lie(position: Position, drawn: int) -> Counter[tuple[str, str]]:
    """The tiles that such a move draws and those that stay in the bag, with the ways of each."""
    ways: Counter[tuple[str, str]] = Counter()
    for bag, times in Counter(combinations(without(position.unseen, position.rival), position.bag)).items():
        for split in _splits("".join(bag), drawn):
            ways[split] += times
    return ways


class _Search:
    def __init__(self, kibitzer: Kibitzer, endgame: Endgame, budget: Budget) -> None:
        self.may_stop = False
        self._kibitzer, self._endgame, self._budget = kibitzer, endgame, budget
        self._results: dict[tuple[object, ...], tuple[Effort, Result]] = {}
        self._choices: dict[tuple[object, ...], Move] = {}

    def prospect(self, position: Position, move: Move, effort: Effort) -> Prospect:
        every = ways_to_lie(position, len(move.tiles))
        ways = _sample(every, effort.ways if len(move.tiles) >= position.bag else effort.guessed_ways)
        groups: dict[str, list[tuple[int, Result]]] = {}
        for (drawn, rest), times in sorted(ways.items()):
            groups.setdefault(drawn or rest, []).append(
                (times, self._after(position, move, drawn, rest, effort))
            )
        draws = []
        for tiles, results in groups.items():
            win, value, exact, sure = _mean(results)
            draws.append(Draw(tiles, sum(times for times, _ in results), value, exact, win, sure))
        win, value, exact, sure = _mean([each for results in groups.values() for each in results])
        sampled = ways is not every
        return Prospect(move, win, value, draws, exact and not sampled, sure and not sampled, sampled)

    def _after(self, position: Position, move: Move, drawn: str, rest: str, effort: Effort) -> Result:
        """Here alone are the hidden tiles known. No choice of a move is given them."""
        theirs = without(position.unseen, drawn + rest)
        if move == PASS and position.ends_game(move):
            value = position.value(theirs) - position.value(position.rack)
            return Result(outcome(position.spread + value), value, exact=True, sure=True)
        turned = position.after(move, theirs)
        if not rest:
            reply = self._solved(turned, effort)
        else:
            answer, later = self._choice(turned, effort.foresight), effort._replace(foresight=False, proof=0)
            splits = Counter(_splits(rest, len(answer.tiles))).items()
            results = [(times, self._after(turned, answer, *split, later)) for split, times in splits]
            reply = _mean(results)._replace(exact=False, sure=False)
        return reply._replace(win=1 - reply.win, value=move.score - reply.value)

    def _choice(self, position: Position, foresight: bool) -> Move:
        key = *_key(position), foresight
        if key not in self._choices:
            self._budget.work -= _CHOICE_WORK
            if foresight:
                moves = [*(each.move for each in self._kibitzer.moves(position, REPLIES).choices), PASS]
                self._choices[key] = _ranked(self.prospect(position, m, REPLY_EFFORT) for m in moves)[0].move
            else:
                self._choices[key] = self._kibitzer.best(position).move
        return self._choices[key]

    def _solved(self, position: Position, effort: Effort) -> Result:
        key, budget = _key(position), self._budget
        earlier, known = self._results.get(key, (Effort(depth=-1), Result(0, 0)))
        if known.exact or (earlier.depth >= effort.depth and earlier.proof >= effort.proof):
            return known
        self._stop_if_spent()
        _, value, exact, _ = self._endgame.look(position, budget, effort.depth)
        result = Result(outcome(position.spread + value), value, exact, exact)
        if known.sure and not exact:
            result = known._replace(value=value) if result.win == known.win else known
        elif effort.proof and not exact:
            allowance = replace(budget, work=(granted := min(budget.work, effort.proof)))
            if (bound := self._endgame.decide(position, allowance)) is not None:
                win = outcome(position.spread + bound)
                result = Result(win, value if result.win == win else bound, sure=True)
            budget.work -= granted - allowance.work
        if effort.depth and not exact:
            self._stop_if_spent()  # the search was cut short
        self._results[key] = effort, result
        return result

    def _stop_if_spent(self) -> None:
        if self.may_stop and self._budget.spent:
            raise _Spent


def _key(position: Position) -> tuple[object, ...]:
    return str(position.board), position.rack, position.spread, position.scoreless


def _splits(bag: str, drawn: int) -> Iterator[tuple[str, str]]:
    return ((tiles, without(bag, tiles)) for tiles in map("".join, combinations(bag, min(drawn, len(bag)))))


def _sample(ways: Counter[tuple[str, str]], most: float) -> Counter[tuple[str, str]]:
    """The same for all moves that draw as many tiles, so that they are compared on equal luck."""
    if len(ways) <= most:
        return ways
    return Counter(Random(0).sample(list(ways), int(most), counts=list(ways.values())))


def _mean(results: Sequence[tuple[int, Result]]) -> Result:
    if len(results) == 1:
        return results[0][1]
    ways = sum(times for times, _ in results)
    return Result(
        sum(times * each.win for times, each in results) / ways,
        sum(times * each.value for times, each in results) / ways,
        all(each.exact for _, each in results),
        all(each.sure for _, each in results),
    )


def _ranked(prospects: Iterable[Prospect]) -> list[Prospect]:
    return rank(prospects, lambda prospect: prospect.standing)
