"""With one tile in the bag, every play draws it and leaves an endgame: one for each tile that it may be.

The pass is not weighed, since the rival would then be guessing too.
"""

from collections import Counter
from typing import NamedTuple

from arena.games.crossword.engine.endgame import DEEPEST, Budget, Endgame
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import Move
from arena.games.crossword.tiles import without

# How deep each round searches, and how many of the best plays. 0 is all.
ROUNDS = [(0, 100), (1, 12), (2, 6), (3, 4), (4, 4), (DEEPEST, 4), (DEEPEST, 0)]


class Draw(NamedTuple):
    tile: str
    ways: int  # how many such tiles are unseen
    value: int  # the mover's gain in spread until the end
    exact: bool


class Prospect(NamedTuple):
    move: Move
    win: float
    value: float
    draws: list[Draw]

    @property
    def exact(self) -> bool:
        return all(draw.exact for draw in self.draws)


class Prospects(NamedTuple):
    ranked: list[Prospect]  # by the chance to win, then by value. Empty if there is no play.
    exact: bool  # whether every draw of every play was proved


def weigh_draws(kibitzer: Kibitzer, endgame: Endgame, position: Position, budget: Budget) -> Prospects:
    plays = _plays(kibitzer, position, ROUNDS[0][1])
    ranked: list[Prospect] = []
    known: dict[str, Prospect] = {}
    for depth, width in ROUNDS:
        fresh: list[Prospect] = []
        if not width:
            plays += _plays(kibitzer, position, 0)[len(plays) :]
        for move in plays[: width or None]:
            prospect = known.get(str(move))
            if not (prospect and prospect.exact):
                prospect = _prospect(endgame, position, move, budget, depth)
                if budget.spent and (ranked or fresh):
                    break
            fresh.append(known.setdefault(str(move), prospect) if prospect.exact else prospect)
        # A deeper look at the best is not mixed with a shallow one at the rest, which follow them.
        ranked = sorted(fresh, key=lambda one: (-one.win, -one.value)) + ranked[len(fresh) :]
        plays[: len(fresh)] = [prospect.move for prospect in ranked[: len(fresh)]]
        if budget.spent:
            return Prospects(ranked, exact=False)
    return Prospects(ranked, exact=all(prospect.exact for prospect in ranked))


def _plays(kibitzer: Kibitzer, position: Position, top: int) -> list[Move]:
    return [choice.move for choice in kibitzer.moves(position, top).choices if choice.move.tiles]


def _prospect(endgame: Endgame, position: Position, move: Move, budget: Budget, depth: int) -> Prospect:
    draws, wins = [], 0.0
    for tile, ways in Counter(position.unseen).items():
        reply = endgame.look(position.after(move, without(position.unseen, tile)), budget, depth)
        draws.append(Draw(tile, ways, move.score - reply.value, reply.exact))
        spread = position.spread + draws[-1].value
        wins += ways * (0.5 if spread == 0 else spread > 0)
    tiles = len(position.unseen)
    return Prospect(move, wins / tiles, sum(draw.ways * draw.value for draw in draws) / tiles, draws)
