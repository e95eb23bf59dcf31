"""The last few auctions, where every draw and every tie can be tried instead of a sample of them."""

from arena.games.auction.engine.leaves import ALPHABET, Leaves
from arena.games.auction.engine.position import Position
from arena.games.auction.engine.simulator.world import (
    BAG,
    Array,
    Stage,
    copy_world,
    later_bids,
    nth_bidder,
    sell,
    top_bids,
)

MAX_WORLDS = 1500  # enough for any three auctions


def worlds_needed(position: Position) -> int | None:
    """At most how many worlds `enumerate_endings` makes, or None if they are too many."""
    kinds = sum(map(bool, position.unseen))
    bidders = sum(map(bool, position.rooms))
    in_bag = sum(position.unseen) - position.rules.hidden * (position.rules.players - 1)
    needed = level = 1
    for drawn, left in enumerate(range(position.auctions_left - 1, 0, -1)):
        level *= min(kinds, in_bag - drawn) * min(bidders, left)
        needed += level
        if needed > MAX_WORLDS:
            return None
    return needed


def enumerate_endings(
    leaves: Leaves,
    stage: Stage,
    habits: Array,
    styles: Array,
    dice: Array,
    worlds: Array,
    chances: Array,
    bids: Array,
) -> tuple[int, int]:
    """Grows `worlds[0]`, whose first auction is settled, into every ending. Returns their range."""
    first, end = 0, 1
    for ply in range(1, stage.auctions_left):
        left, free = stage.auctions_left - ply, end
        for parent in range(first, end):
            world, tiles = worlds[parent], 0
            for copies in world[BAG:]:
                tiles += copies
            for letter in range(ALPHABET):
                if not world[BAG + letter]:
                    continue
                later_bids(leaves, stage, habits, styles, dice[ply], world, letter, left, bids)
                best, tied, price = top_bids(bids)
                for turn in range(tied):
                    copy_world(world, worlds[free])
                    worlds[free, BAG + letter] -= 1
                    sell(leaves, worlds[free], letter, nth_bidder(bids, best, turn), price)
                    chances[free] = chances[parent] * world[BAG + letter] / (tiles * tied)
                    free += 1
        first, end = end, free
    return first, end
