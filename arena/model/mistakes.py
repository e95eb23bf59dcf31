"""A move that a game's engine would not have made."""

from typing import NamedTuple

from arena.model.record import Moment


class Mistake(NamedTuple):
    kind: str  # one of a few, as in "missing a word"
    cost: float  # in points of the game's total
    moment: Moment
    story: str  # the position, the move and the better one, in a line
    # What shows more of it: `arena COMMAND DIR GAME FLAGS`.
    command: tuple[str, ...]
    flags: tuple[str, ...]
