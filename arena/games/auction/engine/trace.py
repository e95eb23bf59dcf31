"""One iteration of a simulation, auction by auction, for a person to follow."""

from dataclasses import dataclass

from arena.games.auction.engine.simulation import Simulation
from arena.games.auction.engine.simulator.playout import final_total
from arena.games.auction.engine.simulator.world import (
    NO_BID,
    POINTS,
    nth_bidder,
    play_auction,
    sell,
    top_bids,
)
from arena.games.auction.engine.styles import STYLES
from arena.games.auction.record import Auction
from arena.games.words.tiles import LETTERS


@dataclass(frozen=True, slots=True)
class Trace:
    """Lists are by seat."""

    concealed: list[str]  # as guessed for the rivals
    styles: list[str]
    auctions: list[Auction]
    racks: list[str]  # at the end
    paid: list[int]
    values: list[float]  # of those racks: a word's score, or a leave's value

    def margin(self, seat: int) -> float:
        gains = [value - paid for value, paid in zip(self.values, self.paid, strict=True)]
        own = gains.pop(seat)
        return own - sum(gains) / len(gains)


def trace(simulation: Simulation, bid: int) -> Trace:
    """The first iteration, run by the simulation's own functions as plain Python."""
    leaves, position, stage = simulation.leaves, simulation.position, simulation.stage
    world, concealed, styles, bids, letters, dice = (
        part[0].tolist() for part in simulation.new_dealer().deal(1)
    )
    seats = range(stage.players)
    guessed = [
        "" if seat == stage.seat else "".join(sorted(LETTERS[code] for code in concealed[seat]))
        for seat in seats
    ]
    racks = [shown + more for shown, more in zip(position.racks, guessed, strict=True)]
    auctions = []

    def record(letter: int, winner: int, price: int) -> None:
        bidders = tuple(seat for seat in seats if bids[seat] != NO_BID)
        auctions.append(Auction(LETTERS[letter], bidders, [bids[seat] for seat in bidders], winner, price))
        racks[winner] += LETTERS[letter]

    def settle() -> tuple[int, int]:
        best, tied, price = top_bids(bids)
        return nth_bidder(bids, best, int(dice[0][-1] * tied)), price

    rival, _ = settle()
    bids[stage.seat] = bid
    winner, price = settle()
    sell(leaves, world, stage.letter, winner, price)
    record(stage.letter, winner, price)
    habits = simulation.beliefs.habits
    for ply, letter in enumerate(letters[1:], 1):
        left = stage.auctions_left - ply
        record(letter, *play_auction(leaves, stage, habits, styles, dice[ply], world, letter, left, bids))
    left = stage.auctions_left - len(letters)
    return Trace(
        guessed,
        [STYLES[style].name for style in styles],
        auctions,
        ["".join(sorted(rack)) for rack in racks],
        [position.points[seat] - world[POINTS + seat] for seat in seats],
        [final_total(leaves, stage, world, seat, left, rival) - world[POINTS + seat] for seat in seats],
    )
