"""Plays every candidate bid through a block of iterations.

Against given rival bids, a bid can only win at their best bid, or lose and perhaps raise the winner's price.
So two playouts serve all the candidates. A raised price needs its own only when it would leave the winner
short of points for one of its later bids.
"""

from math import exp
from typing import Annotated, Any, NamedTuple

import numpy as np

from arena.engines.native import entry
from arena.games.auction.engine.kibitzer import leave_value
from arena.games.auction.engine.leaves import Leaves, is_seven, table_value
from arena.games.auction.engine.simulator.draws import Draws
from arena.games.auction.engine.simulator.endgame import enumerate_endings
from arena.games.auction.engine.simulator.world import (
    BAG,
    NO_BID,
    PLENTY,
    POINTS,
    RACK,
    ROOM,
    SPARE,
    WIDTH,
    Array,
    Stage,
    copy_world,
    nth_bidder,
    play_auction,
    sell,
    top_bids,
)

# What is measured of a bid in one iteration. GAME is the share of the win, in the last round only.
MARGIN, GAME, SEVEN, LETTER = range(4)
MEASURES = 4
# How far an unfinished round's totals may still move, as the scale of a softmax, in the table's units.
DOUBT = 14.0


class Search(NamedTuple):
    plies: int  # auctions played, with the present one
    endgame_worlds: int  # the room that enumeration needs, or 0 to sample
    for_the_win: bool


class Endings(NamedTuple):
    """Where one playout leaves its results: one ending if it samples, and many if it enumerates."""

    worlds: Annotated[Any, "i4", ..., ...]
    chances: Annotated[Any, "f8", ...]
    totals: Annotated[Any, "f8", ..., ...]  # [ending, seat]: points, plus the word or the leave
    bids: Annotated[Any, "i8", ...]


def blank_endings(search: Search, players: int) -> Endings:
    room = max(search.endgame_worlds, 1)
    return Endings(
        np.empty((room, WIDTH), np.int32),
        np.ones(room),
        np.empty((room, players)),
        np.empty(players, np.int64),
    )


def final_total(leaves: Leaves, stage: Stage, world: Array, seat: int, left: int, rival: int) -> float:
    """The seats with a stake in the first auction get the slower value, which knows the bag."""
    rack, points = world[RACK + seat], float(world[POINTS + seat])
    slack, place = left - world[ROOM + seat], stage.places[seat]
    if not world[ROOM + seat]:
        return points + int(rack - leaves.first_full)
    if seat in (stage.seat, rival):
        return points + leave_value(leaves, rack, slack, stage.prices[seat], place, world[BAG:])
    return points + table_value(leaves, rack, slack, place)


def _share_of_win(totals: Array, seat: int, payer: int, extra: int, doubt: float) -> float:
    """If `payer` had paid `extra` more. There is no `doubt` when the round is finished."""
    sharers = 0.0
    for other in range(len(totals)):
        lead = totals[other] - totals[seat] - (extra if other == payer else 0)
        if doubt:
            sharers += exp(min(lead / doubt, 50.0))
        elif lead > 0:
            return 0.0
        else:
            sharers += lead == 0
    return 1 / sharers


def _play_out(
    leaves: Leaves,
    stage: Stage,
    search: Search,
    habits: Array,
    draws: Draws,
    number: int,
    sale: tuple[int, int, int],
    endings: Endings,
) -> tuple[int, int, float, float, int]:
    """`sale` is the first auction's winner, price and best rival.

    Returns the range of the endings, the mean margin, the chance of a seven and the winner's spare points.
    """
    winner, price, rival = sale
    world, styles, dice = endings.worlds[0], draws.styles[number], draws.dice[number]
    copy_world(draws.worlds[number], world)
    sell(leaves, world, stage.letter, winner, price)
    first, end = 0, 1
    if search.endgame_worlds:
        first, end = enumerate_endings(
            leaves, stage, habits, styles, dice, endings.worlds, endings.chances, endings.bids
        )
    else:
        for ply in range(1, search.plies):
            letter, left = draws.letters[number, ply], stage.auctions_left - ply
            play_auction(leaves, stage, habits, styles, dice[ply], world, letter, left, endings.bids)
    margin, seven, spare = 0.0, 0.0, PLENTY
    for ending in range(first, end):
        world, chance = endings.worlds[ending], endings.chances[ending]
        for seat in range(stage.players):
            total = final_total(leaves, stage, world, seat, stage.auctions_left - search.plies, rival)
            endings.totals[ending, seat] = total
            gain = chance * (total - stage.world[POINTS + seat])
            margin += gain if seat == stage.seat else -gain / (stage.players - 1)
        seven += chance * is_seven(leaves, world[RACK + stage.seat])
        spare = min(spare, world[SPARE + winner])
    return first, end, margin, seven, max(spare, 0)


@entry
def try_bids(
    leaves: Leaves,
    stage: Stage,
    search: Search,
    habits: Annotated[Any, "f8", ..., ..., ...],
    draws: Draws,
    endings: Endings,
    candidates: Annotated[Any, "i8", ...],
    results: Annotated[Any, "f8", ..., ..., ...],
) -> None:
    """Adds to `results`, by [iteration, candidate, measure]. The candidates must rise."""
    doubt = 0.0 if search.plies == stage.auctions_left else DOUBT * leaves.unit
    for number in range(len(draws.worlds)):
        best, tied, second = top_bids(draws.bids[number])
        rival = nth_bidder(draws.bids[number], best, int(draws.dice[number, 0, stage.players] * tied))
        if best == NO_BID:
            rival = stage.seat
        for wins in range(2):
            winner = stage.seat if wins else rival
            first = end = 0
            margin = seven = game = 0.0
            played_at = valued_at = spare = -1  # the prices that the endings and `game` are for
            for column, bid in enumerate(candidates):
                chance = 1 / (tied + 1) if bid == best else 1.0 * (bid > best)
                chance = chance if wins else 1 - chance
                if not chance:
                    continue
                price = max(best, 0) if wins else max(second, bid)
                if price > played_at + spare:
                    sale = (winner, price, rival)
                    first, end, margin, seven, spare = _play_out(
                        leaves, stage, search, habits, draws, number, sale, endings
                    )
                    played_at = price
                extra = price - played_at
                if search.for_the_win and price != valued_at:
                    game, valued_at = 0.0, price
                    for ending in range(first, end):
                        share = _share_of_win(endings.totals[ending], stage.seat, winner, extra, doubt)
                        game += endings.chances[ending] * share
                results[number, column, MARGIN] += chance * (margin + extra / (stage.players - 1))
                results[number, column, GAME] += chance * game
                results[number, column, SEVEN] += chance * seven
                results[number, column, LETTER] += chance * wins
