"""Takes bots into a stored run. Each gets the share of a league that it would have had from the start.

Its deals are new. The stored ones may have been shown to its author, in a report or a pack.
"""

from dataclasses import replace
from fractions import Fraction
from math import ceil, gcd

from arena.store.plan import Table
from arena.text import plural


def with_late_bots(table: Table, bots: int, late: int) -> Table:
    """The table of so many `bots`, with the deals of `late` more."""
    for rivals in range(bots, bots + late):
        deals = int(_turns(table, rivals) + Fraction(1, 2)) * _turn(table, rivals)
        games = table.games + deals * table.rotations
        table = replace(table, games=games, late=(*table.late, deals), drawn=True)
    return table


def obstacle(stored: Table, wanted: Table, bots: int) -> str | None:
    """Why no bot can join the table of so many `bots`, if none can."""
    if stored.draw and not stored.draw.source:
        return "its pairings depend on the whole field and on earlier results"
    if stored.draw:
        chosen = f"its entrants were chosen from {stored.draw.source}, where a newcomer could displace one"
        return chosen if stored.draw.seeds else None
    if wanted.players != stored.players:
        return "every game seats all the bots, so all would have to be played again"
    # The others would owe more of their result to the newcomer than to any other rival.
    if (turns := _turns(wanted, bots)) < 1:
        few = f"a newcomer's share of {plural(wanted.games, 'game')} cannot be spread evenly over its rivals"
        enough = f". That takes `games: {ceil(wanted.deals / turns) * wanted.rotations}`"
        return few if wanted.late else few + enough
    return None


def _turn(table: Table, rivals: int) -> int:
    """The fewest deals in which a newcomer meets each rival equally often."""
    return rivals // gcd(rivals, table.players - 1)


def _turns(table: Table, rivals: int) -> Fraction:
    """How many of those give it as many deals as the others then have."""
    return Fraction(table.deals * table.players, (rivals + 1 - table.players) * _turn(table, rivals))
