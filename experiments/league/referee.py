"""The arena's rules in compiled code. A test holds its games to the real arena's."""

from ctypes import POINTER
from typing import Annotated, Any

import numpy as np

from arena.engines.native import Struct, entry, struct
from arena.games.auction.engine.champion.guard import PROOF, evidence
from arena.games.auction.engine.champion.guesses import BREADTH
from arena.games.auction.engine.champion.mind import BIDS, NO_BID, Mind, Seat, best_two, learn_levels
from arena.games.auction.engine.champion.network import VALUER, Array, Network
from arena.games.auction.engine.champion.turns import decide, sell, start_round, study, think
from arena.games.auction.engine.leaves import ALPHABET, Leaves, grow
from arena.games.auction.engine.simulator.world import nth_bidder
from arena.games.auction.rules import MAX_PLAYERS
from arena.games.auction.tiles import RACK_SIZE
from arena.games.words.house_rules import USUAL
from experiments.league.bidding import bid_of, remember_bids
from experiments.league.kinds import ENTRANT, Kind, roll
from experiments.league.lessons import Lessons, note_bid, note_position, set_targets
from experiments.league.outsiders.seat import show_sale, start_view
from experiments.league.outsiders.view import VIEW
from experiments.league.prospects import Prospects

# How often a learner tries another bid, so that it also meets the positions that it would avoid.
CURIOSITY = 0.02
STARTING_POINTS = USUAL.start_points


@struct
class Champions(Struct):
    models: Annotated[Any, POINTER(Network * 2)]
    minds: Annotated[Any, Mind * MAX_PLAYERS]
    seats: Annotated[Any, Seat * MAX_PLAYERS * MAX_PLAYERS]  # [the champion's seat][seat]
    # Room to work in, by seat.
    numbers: Annotated[Any, "i8", 2, MAX_PLAYERS]
    fractions: Annotated[Any, "f8", 2, MAX_PLAYERS]


def _deal(
    leaves: Leaves, champions: Champions, table: Array, hidden: int, number: int, drawn: Array, points: Array
) -> None:
    for seat in range(len(table)):
        own, concealed = table[seat], drawn[seat * hidden : (seat + 1) * hidden]
        own.rack, own.shown, own.room = 0, 0, RACK_SIZE - hidden
        for letter in range(ALPHABET):
            own.unseen[letter] = leaves.bag[letter]
        for letter in concealed:
            own.rack = grow(leaves, own.rack, letter)
            own.unseen[letter] -= 1
        if not own.room:
            own.points += own.rack - leaves.first_full
        if own.kind >= Kind.CHAMPION:
            start_round(leaves, champions.minds[seat], champions.seats[seat], seat, number, concealed, points)


def _collect_bids(
    leaves: Leaves,
    prospects: Prospects,
    champions: Champions,
    view: Any,
    table: Array,
    hidden: int,
    letter: int,
    left: int,
    bids: Array,
    regrets: Array,
) -> None:
    """`regrets` add up what curiosity has cost, which should not count against a position."""
    for seat in range(len(table)):
        own, mind = table[seat], champions.minds[seat]
        own.unseen[letter] -= 1
        if own.room in (0, left):
            bids[seat] = 0 if own.room else NO_BID
        elif own.kind < Kind.CHAMPION:
            bids[seat] = bid_of(leaves, prospects, view, table, seat, hidden, letter, left)
        else:
            bid = bids[seat] = think(leaves, champions.models[own.model], mind, champions.seats[seat], letter)
            if own.learns and bid < BIDS and roll(own) < CURIOSITY:
                bids[seat] = max(0, min(bid + int(17 * roll(own)) - 8, own.points, BIDS - 1))
                regrets[seat] += mind.payoffs[bid] - mind.payoffs[bids[seat]]
    for seat in range(len(table)):
        if table[seat].kind >= Kind.MIMIC and champions.minds[seat].contested:
            bids[seat] = _mimics_bid(champions, table, seat)
            if table[seat].kind == Kind.SLY_MIMIC:
                _lie_low(champions, table, seat, bids)


def _lie_low(champions: Champions, table: Array, seat: int, bids: Array) -> None:
    """No dice are rolled until it is found out, so it knows the others' bids."""
    for other in range(len(table)):
        suspicion, mind = champions.seats[other][seat].suspicion, champions.minds[other]
        if table[other].kind == Kind.CHAMPION and mind.contested and suspicion < PROOF:
            while bids[seat] and suspicion + evidence(mind, bids, seat) >= PROOF:
                bids[seat] -= 1


def _mimics_bid(champions: Champions, table: Array, seat: int) -> int:
    """It knows the chance of each bid of every champion, and not how their dice fell."""
    for other in range(len(table)):
        rival, total = champions.seats[seat][other], 0.0
        if table[other].kind == Kind.CHAMPION and rival.room:
            for bid in range(BIDS):
                total += champions.minds[other].chances[bid]
                rival.at_most[bid] = total
    return decide(champions.models[table[seat].model], champions.minds[seat], champions.seats[seat])


def _settle(bids: Array, tie_break: np.uint64) -> tuple[int, int]:
    best, second = best_two(bids, -1)
    tied = 0
    for bid in bids:
        tied += bid == best
    return nth_bidder(bids, best, np.int64(tie_break % np.uint64(tied))), max(second, 0)


def _note_bids(
    leaves: Leaves, champions: Champions, lessons: Lessons, table: Array, seat: int, bids: Array
) -> None:
    mind = champions.minds[seat]
    wanted, rivals = lessons.bids_an_auction, mind.bidders - 1
    for other in range(len(table)):
        rival = champions.seats[seat][other]
        if other != seat and rival.room:
            if roll(table[seat]) * rivals < wanted:
                wanted -= 1
                if rival.points:
                    note_bid(leaves, lessons, mind, rival, table[other].rack, bids[other])
            rivals -= 1


def _find_leads(table: Array, points: Array, regrets: Array, leads: Array) -> None:
    """Since the round began with those points."""
    total = 0
    for seat in range(len(table)):
        total += table[seat].points - points[seat]
    for seat in range(len(table)):
        gain = table[seat].points - points[seat]
        leads[seat] = gain - (total - gain) / (len(table) - 1) + regrets[seat]


def _tell_champions(
    leaves: Leaves,
    champions: Champions,
    lessons: Lessons,
    table: Array,
    letter: int,
    bids: Array,
    winner: int,
    price: int,
    leads: Array,
) -> None:
    for seat in range(len(table)):
        own, mind, seats = table[seat], champions.minds[seat], champions.seats[seat]
        if own.kind < Kind.CHAMPION:
            continue
        if mind.contested:
            study(leaves, mind, seats, bids)
            if own.learns:
                note_position(
                    lessons, champions.models[own.model][VALUER], mind, seats, winner, price, leads[seat]
                )
        sell(leaves, mind, seats, letter, bids, winner, price)


@entry
def play_games(
    leaves: Leaves,
    prospects: Prospects,
    champions: Champions,
    lessons: Lessons,
    views: Annotated[Any, VIEW, ...],
    tables: Annotated[Any, ENTRANT, ..., ...],
    hidden: int,
    letters: Annotated[Any, "i8", ..., ..., ...],
    ties: Annotated[Any, "u8", ..., ..., ...],
) -> None:
    """`tables` are entrants by [game, seat], and end with their totals. Luck is by [game, round, draw]."""
    players = tables.shape[1]
    bids, points = champions.numbers[0, :players], champions.numbers[1, :players]
    leads, regrets = champions.fractions[0, :players], champions.fractions[1, :players]
    for game in range(len(tables)):
        table, view, shadowed = tables[game], views[0], False
        start_view(view, players, hidden, letters.shape[1])
        for seat, own in enumerate(table):
            mind = champions.minds[seat]
            mind.rounds, mind.seed = 0 if own.learns or own.for_points else letters.shape[1], own.dice
            mind.breadth = own.breadth or BREADTH
            own.points = STARTING_POINTS
            shadowed |= own.kind == Kind.SHADOW
            for letter in range(ALPHABET):
                own.best_bids[letter] = 5 * leaves.appeal[letter]
        for number in range(letters.shape[1]):
            drawn, first_lesson = letters[game, number], lessons.counts[0]
            view.round = number + 1
            for seat in range(players):
                points[seat], regrets[seat] = table[seat].points, 0.0
            _deal(leaves, champions, table, hidden, number + 1, drawn, points)
            for auction in range(players * (RACK_SIZE - hidden)):
                letter, left = drawn[players * hidden + auction], players * (RACK_SIZE - hidden) - auction
                _collect_bids(leaves, prospects, champions, view, table, hidden, letter, left, bids, regrets)
                winner, price = _settle(bids, ties[game, number, auction])
                remember_bids(leaves, table, hidden, letter, left, bids, shadowed)
                learn_levels(table, bids)
                show_sale(view, letter, bids, winner, price)
                for seat in range(players):
                    if table[seat].learns and champions.minds[seat].contested:
                        _note_bids(leaves, champions, lessons, table, seat, bids)
                buyer = table[winner]
                buyer.rack, buyer.shown = grow(leaves, buyer.rack, letter), grow(leaves, buyer.shown, letter)
                buyer.room -= 1
                buyer.points += (0 if buyer.room else buyer.rack - leaves.first_full) - price
                _find_leads(table, points, regrets, leads)
                _tell_champions(leaves, champions, lessons, table, letter, bids, winner, price, leads)
            _find_leads(table, points, regrets, leads)
            set_targets(lessons, first_lesson, leads)
