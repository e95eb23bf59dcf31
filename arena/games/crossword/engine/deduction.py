"""What a record tells of its racks beyond their fields.

Each player gets only its own tiles from this, which it knew. Nothing is added to what it knows of the rival.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from arena.games.crossword.engine.history import History, Moment
from arena.games.crossword.engine.position import LastMove, Position
from arena.games.crossword.moves import PASS, Play
from arena.games.crossword.tiles import RACK_SIZE, as_rack

Tiles = Counter[str]


def completed(history: History) -> History:
    """With the racks as whole as they can be made, and with the rival's last move in each position."""
    if not (moments := history.moments):
        return history
    racks = _Racks(history)
    lasts = [None, *map(_seen, moments)]
    whole = [
        one._replace(position=replace(one.position, rack=racks.rack(turn, one.seat), last=lasts[turn]))
        for turn, one in enumerate(moments)
    ]
    if upcoming := history.upcoming:
        rack = racks.rack(len(moments), 1 - moments[-1].seat)
        is_of_use = upcoming.rack or len(rack) == upcoming.held
        upcoming = replace(upcoming, rack=rack if is_of_use else "", last=lasts[-1])
    return replace(history, moments=whole, upcoming=upcoming)


class _Racks:
    """What each seat holds at least, before each turn and after the last."""

    def __init__(self, history: History) -> None:
        self._moments = moments = history.moments
        last = moments[-1]
        positions = [*(one.position for one in moments), last.position.after(last.move or PASS, "")]
        self._off_board = [Counter(Position(one.board).unseen) for one in positions]
        self._known: list[list[Tiles]] = [[Counter(), Counter()] for _ in positions]
        self._sizes = [[RACK_SIZE, RACK_SIZE]]
        for turn, moment in enumerate(moments):
            self._known[turn][moment.seat] = Counter(moment.position.rack)
            self._sizes.append(list(self._sizes[-1]))
            self._sizes[-1][moment.seat] += _drawn(moment) - len((moment.move or PASS).tiles)
        self._known[-1] = list(map(Counter, history.left))
        if history.upcoming:
            self._known[-1][1 - last.seat] = Counter(history.upcoming.rack)
        while sum(self._learn(*fact) for fact in self._facts()):
            pass

    def rack(self, turn: int, seat: int) -> str:
        return as_rack(self._known[turn][seat].elements())

    def _facts(self) -> Iterator[tuple[int, int, Tiles]]:
        known, turns = self._known, list(enumerate(self._moments))
        for turn, moment in turns:
            seat, move = moment.seat, moment.move
            yield turn + 1, 1 - seat, known[turn][1 - seat]
            if move:
                yield turn + 1, seat, known[turn][seat] - Counter(move.tiles)
        for turn, both in enumerate(known):
            for seat, own in enumerate(both):
                # Only so many of the tiles that are not accounted for can be elsewhere.
                loose = self._off_board[turn] - both[0] - both[1]
                yield turn, seat, own + _beyond(loose, loose.total() - self._sizes[turn][seat] + own.total())
        for turn, moment in reversed(turns):
            seat = moment.seat
            yield turn, 1 - seat, known[turn + 1][1 - seat]
            if moment.move:
                yield turn, seat, Counter(moment.move.tiles) + _beyond(known[turn + 1][seat], _drawn(moment))

    def _learn(self, turn: int, seat: int, tiles: Tiles) -> bool:
        """A record may contradict itself. What does not fit with the rest is left out."""
        both = self._known[turn]
        merged = both[seat] | tiles
        if merged == both[seat] or merged.total() > self._sizes[turn][seat]:
            return False
        position = self._moments[turn].position if turn < len(self._moments) else None
        shown = Counter(position.rival if position and self._moments[turn].seat == seat else "")
        if not merged + (both[1 - seat] | shown) <= self._off_board[turn]:
            return False
        both[seat] = merged
        return True


def _seen(moment: Moment) -> LastMove | None:
    if moment.move:
        return LastMove.seen(moment.position.board, moment.move)
    return LastMove(moment.position.board, None, moment.exchanged) if moment.exchanged else None


def _drawn(moment: Moment) -> int:
    used = len((moment.move or PASS).tiles)
    return min(used, moment.position.bag) if isinstance(moment.move, Play) else used


def _beyond(tiles: Tiles, count: int) -> Tiles:
    """What is left for sure when any `count` of the tiles are taken away."""
    return tiles - Counter(dict.fromkeys(tiles, max(0, count)))
