"""Moves that end the game, or let the rival end it. A leave then has no later turn to help."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from math import comb

from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.kibitzer import Choice, Kibitzer, Listing
from arena.games.crossword.engine.model import Model
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.ranking import Standing, chance_to_win, outcome, rank
from arena.games.crossword.moves import PASS, Exchange, Move, Play
from arena.games.crossword.rules import SCORELESS_TURNS
from arena.games.crossword.tiles import RACK_SIZE, without

_NOT_PLAYS = 2**RACK_SIZE  # the exchanges and the pass, at most


def ending(position: Position, move: Move) -> Standing:
    """If the game ends with this move: exact, over all the tiles that the mover cannot see."""
    if isinstance(move, Play):
        gain = move.score + 2 * position.value(position.unseen)
        return Standing(outcome(position.spread + gain), gain, proved=True)
    hidden = tuple(map(position.value, without(position.unseen, position.rival)))
    draws = _draws(hidden, position.rival_size - len(position.rival))
    ways = draws[len(move.tiles) + position.missing]
    known, total = (
        position.value(position.rival) - position.value(without(position.rack, move.tiles)),
        sum(ways.values()),
    )
    wins = sum(count * outcome(position.spread + known + gain) for gain, count in ways.items())
    mean = known + sum(gain * count for gain, count in ways.items()) / total
    return Standing(wins / total, mean, proved=True)


def best_chance(position: Position, move: Move) -> float:
    """After the last turn but one with no tile placed, the rival can end the game by passing."""
    if position.scoreless + 2 == SCORELESS_TURNS and not isinstance(move, Play):
        return ending(position, move).win
    return 1


def appraised(kibitzer: Kibitzer, position: Position, move: Move) -> Choice:
    choice = kibitzer.appraise(position, move)
    if isinstance(move, Play) or not position.ends_game(move):
        return choice
    return choice._replace(leave_units=round(ending(position, move).value * UNIT))


def standing(model: Model, position: Position, choice: Choice) -> Standing:
    """With no look ahead. Among moves that end nothing, this is the order of equity."""
    if position.ends_game(choice.move):
        return ending(position, choice.move)
    win = chance_to_win(model, position.spread + choice.equity, position.bag)
    return Standing(min(win, best_chance(position, choice.move)), choice.equity)


def ranked_moves(kibitzer: Kibitzer, position: Position, top: int = 0) -> Listing:
    """As `Kibitzer.moves`, which does not know how near turns with no tile placed have brought the end."""
    if not is_stalling(position):
        return kibitzer.moves(position, top)
    plays, choices = kibitzer.moves(position, top + _NOT_PLAYS if top and not position.is_endgame else 0)
    choices = [one for one in choices if isinstance(one.move, Play)] + _not_plays(kibitzer, position)
    return Listing(
        plays, rank(choices, lambda choice: standing(kibitzer.model, position, choice))[: top or None]
    )


def is_stalling(position: Position) -> bool:
    return position.scoreless + 2 >= SCORELESS_TURNS


def best_endings(kibitzer: Kibitzer, position: Position) -> list[Choice]:
    """The best of each kind of move that ends the game: going out, the pass and an exchange."""
    choices = _not_plays(kibitzer, position) if position.ends_game(PASS) else []
    if position.is_endgame:
        choices += [one for one in kibitzer.moves(position).choices if not one.leave]
    best: dict[type, Choice] = {}
    for choice in rank(choices, lambda choice: ending(position, choice.move)):
        best.setdefault(type(choice.move), choice)
    return list(best.values())


def candidates(kibitzer: Kibitzer, position: Position, count: int) -> list[Choice]:
    """What is worth a simulation: so many moves that go on, and the best that end the game."""
    endings = best_endings(kibitzer, position)
    choices = ranked_moves(kibitzer, position, count + (_NOT_PLAYS if endings else 1)).choices
    others = [one for one in choices if one.move != PASS and not position.ends_game(one.move)]
    return (
        rank(others[:count] + endings, lambda choice: standing(kibitzer.model, position, choice)) or choices
    )


def _not_plays(kibitzer: Kibitzer, position: Position) -> list[Choice]:
    """Beside a pass that wins for sure, no exchange is worth a mention."""
    is_won = position.ends_game(PASS) and ending(position, PASS).win == 1
    sizes = range(1, len(position.rack) + 1) if position.bag >= RACK_SIZE and not is_won else ()
    parts = sorted({"".join(part) for size in sizes for part in combinations(position.rack, size)})
    moves: list[Move] = [PASS, *map(Exchange, parts)]
    return [appraised(kibitzer, position, move) for move in moves]


@lru_cache(maxsize=4)
def _draws(values: tuple[int, ...], rivals: int) -> list[dict[int, float]]:
    """By how many of the tiles the mover draws: the ways in which the rival's are worth so much more."""
    import numpy as np

    most, sizes = RACK_SIZE * max(values, default=0), RACK_SIZE + 1
    ways = np.zeros((sizes, rivals + 1, 2 * most + 1))  # by the mover's tiles, the rival's, and that gain
    ways[0, 0, most] = 1
    for points, count in Counter(values).items():
        before, ways = ways, np.zeros_like(ways)
        for ours in range(min(count, RACK_SIZE) + 1):
            for theirs in range(min(count - ours, rivals) + 1):
                moved = np.roll(
                    before[: sizes - ours, : rivals + 1 - theirs], points * (theirs - ours), axis=2
                )
                ways[ours:, theirs:] += moved * comb(count, ours) * comb(count - ours, theirs)
    return [{gain - most: n for gain, n in enumerate(row) if n} for row in ways[:, rivals].tolist()]
