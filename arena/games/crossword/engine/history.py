"""A game as the engine looks back on it, whether it was stored by the arena or read from a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from arena.games.crossword.board import Board
from arena.games.crossword.engine.position import Position
from arena.games.crossword.moves import Move, Play, Turn
from arena.games.words.house_rules import HouseRules


class Moment(NamedTuple):
    seat: int
    position: Position
    move: Move | None  # what counted. None is an exchange of tiles that were not noted.
    withdrawn: Play | None = None  # a play that was challenged off, so that the move is the pass
    exchanged: int = 0  # how many tiles, where only that was noted


@dataclass(frozen=True)
class History:
    players: Sequence[str]
    totals: Sequence[int]  # the last that are known
    moments: Sequence[Moment]
    upcoming: Position | None = None  # of an unfinished game. Its rack is empty if it is not known.
    notes: Sequence[str] = field(default_factory=list)
    left: Sequence[str] = ("", "")  # by seat, where nobody went out and the record says


def moments_of(turns: Sequence[Turn], rules: HouseRules) -> list[Moment]:
    moments, position = [], Position(Board(rules=rules))
    for seat, rack, move in turns:
        moments.append(Moment(seat, replace(position, rack=rack), move))
        position = position.after(move, "")
    return moments
