"""With one tile in the bag, every play draws it and leaves an endgame: one for each tile that it may be.

The pass is weighed only if it ends the game, since the rival would otherwise be guessing too.
"""

from collections import Counter
from typing import NamedTuple

from arena.games.crossword.engine.endgame import DEEPEST, Budget, Endgame
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.ranking import Standing, outcome, rank
from arena.games.crossword.moves import PASS, Move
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

    @property
    def standing(self) -> Standing:
        return Standing(self.win, self.value, self.exact)


class Prospects(NamedTuple):
    ranked: list[Prospect]  # empty if there is no move to weigh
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
        ranked = rank(fresh, lambda one: one.standing) + ranked[len(fresh) :]
        plays[: len(fresh)] = [prospect.move for prospect in ranked[: len(fresh)]]
        if budget.spent:
            return Prospects(ranked, exact=False)
    return Prospects(ranked, exact=all(prospect.exact for prospect in ranked))


def _plays(kibitzer: Kibitzer, position: Position, top: int) -> list[Move]:
    plays = [choice.move for choice in kibitzer.moves(position, top).choices if choice.move.tiles]
    return [PASS, *plays] if position.ends_game(PASS) else plays


def _prospect(endgame: Endgame, position: Position, move: Move, budget: Budget, depth: int) -> Prospect:
    draws, tiles = [], without(position.unseen, position.rival)
    for tile, ways in Counter(tiles).items():
        rival = without(position.unseen, tile)
        if move == PASS:
            draws.append(Draw(tile, ways, position.value(rival) - position.value(position.rack), exact=True))
        else:
            reply = endgame.look(position.after(move, rival), budget, depth)
            draws.append(Draw(tile, ways, move.score - reply.value, reply.exact))
    wins = sum(draw.ways * outcome(position.spread + draw.value) for draw in draws)
    return Prospect(
        move, wins / len(tiles), sum(draw.ways * draw.value for draw in draws) / len(tiles), draws
    )
