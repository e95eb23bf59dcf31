"""The simulation's slow, obvious twin: racks are strings, and every bid gets its own playouts."""

from collections import Counter
from math import ceil, exp
from typing import NamedTuple

from arena.games.auction.engine.kibitzer import duel_worth, leave_value, within_budget
from arena.games.auction.engine.leaves import PRICES, grid_place, rack_number, table_value
from arena.games.auction.engine.simulator.playout import DOUBT
from arena.games.auction.engine.styles import ALL_IN, BLIND, DUELLISTS, STYLES
from arena.games.auction.tiles import word_score
from arena.games.words.tiles import BAG, LETTERS


class Table(NamedTuple):
    racks: tuple
    points: tuple

    def sold(self, letter, winner, bids):
        price = max((bid for seat, bid in bids.items() if seat != winner), default=0)
        racks, points = list(self.racks), list(self.points)
        racks[winner] += letter
        points[winner] -= price
        return Table(tuple(racks), tuple(points))

    @property
    def left(self):
        return sum(7 - len(rack) for rack in self.racks)

    @property
    def bag(self):
        return Counter(BAG) - Counter("".join(self.racks))


def leaders(bids):
    return [seat for seat, bid in bids.items() if bid == max(bids.values())]


class Twin:
    def __init__(self, simulation, best_word, draws, number):
        self.leaves, self.position, self.search = simulation.leaves, simulation.position, simulation.search
        self.best_word, self.habits = best_word, simulation.beliefs.habits
        _, self.concealed, self.styles, self.bids, self.letters, self.dice = (part[number] for part in draws)

    def measure(self, bid):
        """The margin, the share of the game, and the chances of a seven and of the letter."""
        position, me = self.position, self.position.seat
        racks = [
            rack if seat == me else rack + "".join(LETTERS[code] for code in self.concealed[seat])
            for seat, rack in enumerate(position.racks)
        ]
        table = Table(tuple(racks), position.points)
        others = {
            seat: int(self.bids[seat]) for seat, rack in enumerate(racks) if len(rack) < 7 and seat != me
        }
        self.rival = leaders(others)[int(self.dice[0, -1] * len(leaders(others)))] if others else me
        bids = others | {me: bid}
        mine = 1 / len(leaders(bids)) if me in leaders(bids) else 0
        measures = [0.0, 0.0, 0.0]
        for winner, chance in ((me, mine), (self.rival, 1 - mine)):
            for share, ending in self.endings(table.sold(position.letter, winner, bids), 1) if chance else []:
                measures = [
                    sum_ + chance * share * x for sum_, x in zip(measures, self.judge(ending), strict=True)
                ]
        return [*measures, mine]

    def endings(self, table, ply):
        if ply == self.search.plies:
            yield 1, table
            return
        drawn = table.bag if self.search.endgame_worlds else Counter(LETTERS[self.letters[ply]])
        for letter, copies in drawn.items():
            assert table.bag[letter]
            bids = {
                seat: self.bid(table, seat, letter, ply)
                for seat, rack in enumerate(table.racks)
                if len(rack) < 7
            }
            winners = leaders(bids)
            if not self.search.endgame_worlds:
                winners = [winners[int(self.dice[ply, -1] * len(winners))]]
            for winner in winners:
                for share, ending in self.endings(table.sold(letter, winner, bids), ply + 1):
                    yield share * copies / drawn.total() / len(winners), ending

    def bid(self, table, seat, letter, ply):
        rack, points, price = table.racks[seat], table.points[seat], self.position.prices[seat]
        slack = table.left - (7 - len(rack))
        if not slack:
            return 0
        if self.styles[seat] == BLIND:
            habit = int((self.habits[seat, LETTERS.index(letter)] <= self.dice[ply, seat]).sum())
            return points if habit == ALL_IN else min(habit, points)
        worth = self.table_value(rack + letter, slack, price) - self.table_value(rack, slack - 1, price)
        if len(table.racks) == 2 and self.styles[seat] < DUELLISTS:
            rival, place = rack_number(self.leaves, table.racks[1 - seat]), grid_place(PRICES, price)
            hidden, code = self.position.rules.hidden, LETTERS.index(letter)
            worth = duel_worth(self.leaves, worth, rival, hidden, code, 7 - len(rack), slack, place)
        worth = within_budget(worth * STYLES[self.styles[seat]].scale, 7 - len(rack), points, price)
        return min(max(ceil(worth), 0), points)

    def table_value(self, rack, slack, price):
        return table_value(self.leaves, rack_number(self.leaves, rack), slack, grid_place(PRICES, price))

    def value(self, table, seat):
        rack, price = table.racks[seat], self.position.prices[seat]
        slack = table.left - (7 - len(rack))
        if len(rack) == 7:
            return word_score(self.best_word(rack) or "")
        if seat not in (self.position.seat, self.rival):
            return self.table_value(rack, slack, price)
        bag = list(map(table.bag.__getitem__, LETTERS))
        return leave_value(
            self.leaves, rack_number(self.leaves, rack), slack, price, grid_place(PRICES, price), bag
        )

    def judge(self, table):
        me = self.position.seat
        totals = [points + self.value(table, seat) for seat, points in enumerate(table.points)]
        gains = [total - before for total, before in zip(totals, self.position.points, strict=True)]
        margin = gains.pop(me) - sum(gains) / len(gains)
        if not self.position.is_last_round:
            game = 0
        elif table.left:
            game = exp(totals[me] / DOUBT) / sum(exp(total / DOUBT) for total in totals)
        else:
            game = (totals[me] == max(totals)) / totals.count(max(totals))
        return margin, game, len(self.best_word(table.racks[me]) or "") == 7
