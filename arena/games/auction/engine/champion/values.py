"""The champion's lead by the end of the round, from the moment that a letter is sold.

The superleaves give a first estimate: its own leave, less the rivals' by their weights. The valuer network
adds what they lack, such as the real prices, the rivals' habits, and what raising prices can still win.
It learnt with equal weights, so it is always given those.
"""

from math import sqrt

from arena.games.auction.engine.champion.habits import AS_KIBITZER, OWN_LINE
from arena.games.auction.engine.champion.mind import (
    LOSE,
    OUTLOOK,
    WIN,
    Mind,
    Seat,
    Seats,
    fill,
    level_of,
    write,
)
from arena.games.auction.engine.champion.network import INPUTS, Array, Network, run_network
from arena.games.auction.engine.kibitzer import leave_value
from arena.games.auction.engine.leaves import (
    ALPHABET,
    PRICES,
    Leaves,
    blend,
    blended_value,
    grid_place,
    grow,
    seven_root,
    table_value,
)
from arena.games.auction.engine.open_duel import is_open_duel

POINTS_AN_OUTPUT = 10.0
# The inputs: the champion's outlook, the mean rival, then the table.
RIVALS = OUTLOOK
TABLE = RIVALS + 18
_OWN_POINTS = TABLE + 16
_OWN_SEVEN = _OWN_POINTS + 2


def blind_value(leaves: Leaves, rack: int, room: int, unseen: Array) -> float:
    """What the rack scores if it is filled at random from the unseen tiles."""
    from_full_bag = table_value(leaves, rack, 0, 0.0)
    if not room:
        return from_full_bag
    total = tiles = 0.0
    for letter in range(ALPHABET):
        total += unseen[letter] * table_value(leaves, grow(leaves, rack, letter), 0, 0.0)
        tiles += unseen[letter]
    # Each draw is from the unseen tiles, and is taken to matter as much as the next.
    return from_full_bag + room * (total / tiles - from_full_bag)


def value_blindly(leaves: Leaves, mind: Mind, seat: Seat, letter: int) -> None:
    for outcome in (LOSE, WIN):
        rack = grow(leaves, seat.rack, letter) if outcome else seat.rack
        if is_open_duel(mind.players, mind.hidden):
            seat.blind_values[outcome] = blind_value(leaves, rack, seat.room - outcome, mind.unseen)
        else:
            seat.blind_values[outcome] = table_value(leaves, rack, 0, 0.0)


def look_ahead(leaves: Leaves, mind: Mind, own: Seat, outcome: int) -> None:
    """Describes the champion's rack as it will be if it loses the letter, or wins it."""
    rack = grow(leaves, own.rack, mind.letter) if outcome else own.rack
    room, price, outlook = own.room - outcome, level_of(own), mind.outlooks[outcome]
    slack, place = mind.left - 1 - room, grid_place(PRICES, price)
    value = own.values[outcome] = leave_value(leaves, rack, slack, price, place, mind.unseen)
    own.guess_roots[outcome, 0] = seven_root(leaves, rack)
    fill(outlook, 0)
    outlook[min(room, 6)] = 1
    if not room:
        return
    cells, held = blend(leaves, slack, place), table_value(leaves, rack, max(slack - 1, 0), place)
    tiles = wanted = good = great = outs = harm = bargains = costs = 0.0
    for letter in range(ALPHABET):
        copies = mind.unseen[letter]
        if copies:
            gain = blended_value(leaves, grow(leaves, rack, letter), cells) - held
            usual = mind.letter_prices[letter]
            tiles += copies
            wanted += copies * max(gain, 0.0)
            good += copies * max(gain - 5, 0.0)
            great += copies * max(gain - 15, 0.0)
            outs += copies * (gain > 5)
            harm += copies * min(gain, 0.0)
            bargains += copies * max(gain - usual, 0.0)
            costs += copies * min(max(gain, 0.0), usual)
    never = 1.0  # the chance that no good letter comes
    for draw in range(min(slack + room, 40)):
        never *= max(tiles - outs - draw, 0.0) / max(tiles - draw, 1.0)
    by_table = blended_value(leaves, rack, cells)
    described = (
        value / 20 - 1.5,
        (value - by_table) / 3,
        (table_value(leaves, rack, slack, 0.0) - by_table) / 10,
        (table_value(leaves, rack, slack, 1.0) - by_table) / 10,
        (table_value(leaves, rack, slack, 2.0) - by_table) / 10,
        (table_value(leaves, rack, slack, 4.0) - by_table) / 10,
        (table_value(leaves, rack, slack // 2, place) - by_table) / 5,
        (table_value(leaves, rack, slack // 4, 1.0) - by_table) / 10,
        (own.blind_values[outcome] - value) / 20,
        sqrt(wanted / tiles) - 1,
        sqrt(good / tiles),
        sqrt(great / tiles),
        3 * outs / tiles,
        harm / tiles / 8,
        sqrt(bargains / tiles),
        costs / tiles / 2,
        2 * never,
        3 / (slack + 3),
        slack / (slack + 20),
        1.0 * (slack == 0),
        room * (room - 1) / 20,
    )
    write(outlook, 7, described)


def describe_table(mind: Mind, seats: Seats) -> None:
    """The inputs that hold whoever wins, with every rival as it will be if it loses."""
    own, context = seats[mind.seat], mind.context
    fill(context, 0)
    missed = as_kibitzer = overbid = 0.0
    for number in range(mind.players):
        rival = seats[number]
        if number != mind.seat:
            _add_rival(context, rival, LOSE, 0.0, 1 / (mind.players - 1))
            missed += rival.misses[OWN_LINE]
            as_kibitzer += rival.rates[AS_KIBITZER]
            overbid += rival.moments[0] - rival.moments[2]
    table = (
        1 / (mind.players - 1),
        mind.players / 14,
        1.0 * (mind.players == 2),
        1.0 * (mind.hidden == 0),
        1.0 * is_open_duel(mind.players, mind.hidden),
        mind.hidden / 4,
        sqrt(mind.left / 30),
        sqrt(level_of(own)) - 3,
        sqrt(mind.recent_price) - 2,
        sqrt(mind.gap) - 1,
        sqrt(missed / (mind.players - 1)),
        2 * as_kibitzer / (mind.players - 1),
        overbid / (mind.players - 1) / 5,
        2 / sqrt(own.bids_seen + 1),
        mind.winnings / (abs(mind.winnings) + 10),
        mind.winnings / (own.bids_seen + 10),
    )
    write(context, TABLE, table)


def lead_after(network: Network, mind: Mind, seats: Seats, winner: int, price: float) -> float:
    """Of the racks that had room before the sale. The price counts only as it leaves the winner short."""
    own, inputs, share = seats[mind.seat], mind.units.inputs, 1 / (mind.players - 1)
    outcome = WIN if winner == mind.seat else LOSE
    for place in range(INPUTS):
        inputs[place] = mind.context[place]
    for place in range(OUTLOOK):
        inputs[place] = mind.outlooks[outcome, place]
    if own.room > outcome:
        points = max(own.points - outcome * price, 0.0)
        write(inputs, _OWN_POINTS, (_shortage(points, own.room - outcome), 10 / (points + 10)))
        inputs[_OWN_SEVEN] = 3 * own.guess_roots[outcome, 0]
    if winner != mind.seat:
        _add_rival(inputs, seats[winner], LOSE, 0.0, -share)
        _add_rival(inputs, seats[winner], WIN, price, share)
    run_network(network, mind.units)
    lead: float = own.values[outcome] + POINTS_AN_OUTPUT * mind.units.outputs[0]
    for number in range(mind.players):
        if number != mind.seat and seats[number].room:
            lead -= seats[number].weight * seats[number].values[WIN if number == winner else LOSE]
    return lead


def _add_rival(inputs: Array, rival: Seat, outcome: int, price: float, share: float) -> None:
    room = rival.room - outcome
    if room <= 0:
        return
    value, points = rival.values[outcome] / 20, max(rival.points - price, 0.0)
    described = (
        value,
        value * value / 3,
        (rival.blind_values[outcome] - rival.values[outcome]) / 20,
        room / 3,
        value / room,
        room * rival.moments[0] / 20,
        room * (rival.moments[0] - rival.moments[2]) / 15,
        room * sqrt(rival.misses[OWN_LINE]) / 4,
        room * rival.rates[AS_KIBITZER] / 2,
        _shortage(points, room),
        min(points, room * rival.moments[0]) / 30,
        1.0,
    )
    for place in range(len(described)):
        inputs[RIVALS + place] += share * described[place]
    inputs[RIVALS + len(described) + min(room, 6) - 1] += share


def _shortage(points: float, room: int) -> float:
    return 2 * max(1 - points / (20 + 8 * room), 0.0)
