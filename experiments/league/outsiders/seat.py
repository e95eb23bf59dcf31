"""Tells an outsider what the protocol would have. One view serves a whole table."""

from typing import Any

from arena.games.auction.engine.champion.mind import NO_BID, fill
from arena.games.auction.engine.champion.network import Array
from arena.games.auction.engine.leaves import ALPHABET, Leaves
from experiments.league.outsiders.bidders import bid_as
from experiments.league.outsiders.view import Words
from experiments.league.prospects import copies_held


def start_view(view: Any, players: int, hidden: int, rounds: int) -> None:
    view.players, view.hidden, view.rounds, view.mean_price = players, hidden, rounds, 4
    fill(view.mean_bids, 4)
    fill(view.last_prices, 4)
    fill(view.top_bids, 4)


def show_sale(view: Any, letter: int, bids: Array, winner: int, price: int) -> None:
    view.last_prices[letter] = price
    view.top_bids[letter] += 0.3 * (bids[winner] - view.top_bids[letter])
    view.mean_price += 0.05 * (price - view.mean_price)
    for seat in range(len(bids)):
        if bids[seat] != NO_BID:
            view.mean_bids[seat] += 0.05 * (bids[seat] - view.mean_bids[seat])


def outsiders_wish(
    leaves: Leaves, words: Words, view: Any, table: Array, seat: int, letter: int, left: int
) -> float:
    """Its knobs are an offset, its style, its temper and a scale."""
    own = table[seat]
    view.seat, view.letter, view.left, view.rack = seat, letter, left, own.rack
    view.temper, view.dice = own.knobs[2], own.dice
    for each in range(ALPHABET):
        view.held[each], view.unseen[each] = copies_held(leaves, own.rack, each), own.unseen[each]
    for other in range(len(table)):
        view.rooms[other], view.points[other] = table[other].room, table[other].points
        view.bought[other] = table[other].shown
    wish = own.knobs[3] * bid_as(int(own.knobs[1]), words, view)
    own.dice = view.dice
    return wish
