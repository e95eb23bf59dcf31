"""Positions and games for the engine's tests."""

from arena.games.auction.engine.position import Position
from arena.games.auction.engine.self_play import play_game
from arena.games.auction.rules import Rules
from arena.model.luck import Deal


def position(letter, *racks, hidden=0, points=None, price=10.0, last_round=False, winnings=0.0):
    """The first rack is the bidder's."""
    players = len(racks)
    rules = Rules(players, hidden, 1 if last_round else 2)
    return Position(rules, 1, 0, letter, racks, points or (100,) * players, (price,) * players, winnings)


def play(lexicon, bidders, hidden, rounds, deal=0, **options):
    """Each bidder is a function from its position to a bid."""
    rules = Rules(len(bidders), hidden, rounds)
    return play_game(rules, lexicon, Deal(1, "test", hidden, deal), bidders, **options)


def kibitzer(leaves):
    return lambda seen: seen.appraise(leaves).bid
