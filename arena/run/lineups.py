"""An endless order of line-ups in which, wherever it is cut, all have played and met about equally often.

`arena verify` checks stored games against this order, so it never changes: test vectors pin it.
"""

from collections.abc import Iterator
from itertools import count, pairwise, repeat
from operator import add

Lineup = tuple[int, ...]

_TRIES = 6


def lineups(bots: int, players: int) -> Iterator[Lineup]:
    if players == bots:
        return repeat(tuple(range(bots)))
    return _duels(bots) if players == 2 else _tables(bots, players)


def _duels(bots: int) -> Iterator[Lineup]:
    """Round robins around a circle, with the last bot at its centre."""
    last = bots - 1
    while True:
        if bots % 2 == 0:
            for turn in range(last):
                yield turn, last
                yield from (((turn + step) % last, (turn - step) % last) for step in range(1, bots // 2))
        else:
            # An odd field has no round without a bye, so each turn is a zigzag tour through every bot,
            # of which first the odd legs are played and then the even ones.
            for turn in range(last // 2):
                zigzag = ((turn + (step + 1) // 2 * (1 if step % 2 else -1)) % last for step in range(last))
                tour = [last, *zigzag, last]
                legs = list(pairwise(tour))
                yield from legs[::2] + legs[1::2]


def _tables(bots: int, players: int) -> Iterator[Lineup]:
    """Seats those who have played least, and among them those who have met least."""
    played = [0] * bots
    met = [[0] * bots for _ in range(bots)]
    for number in count(1):
        # Breaking ties another way each time keeps the search out of short cycles.
        order = sorted(range(bots), key=lambda bot: (played[bot], (bot + 1) ** 3 * number * 7919 % 10007))
        fewest = played[order[players - 1]]
        owed = [bot for bot in order if played[bot] < fewest]
        free = [bot for bot in order if played[bot] == fewest]
        _, table = min(_fill([*owed, first], free, players, met) for first in free[:_TRIES])
        for bot in table:
            played[bot] += 1
            for other in table:
                met[bot][other] += other != bot
        yield tuple(table)


def _fill(table: list[int], free: list[int], players: int, met: list[list[int]]) -> tuple[int, list[int]]:
    """Add the greatest stranger until the table is full. Returns how often its pairs have met, and it."""
    meetings = [sum(column) for column in zip(*(met[bot] for bot in table), strict=True)]
    while len(table) < players:
        table.append(min((bot for bot in free if bot not in table), key=meetings.__getitem__))
        meetings = list(map(add, meetings, met[table[-1]]))
    return sum(meetings[bot] for bot in table), table
