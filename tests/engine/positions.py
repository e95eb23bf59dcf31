"""Positions and games for the engine's tests."""

from arena.engine.position import Observer, Position
from arena.game.draw import Deal
from arena.game.record import GameRecord
from arena.game.rules import Rules
from arena.game.state import Game


def position(letter, *racks, hidden=0, points=None, price=10.0, last_round=False):
    """The first rack is the bidder's."""
    players = len(racks)
    rules = Rules(players, hidden, 1 if last_round else 2)
    return Position(rules, 1, 0, letter, racks, points or (100,) * players, (price,) * players)


def play(lexicon, bidders, hidden, rounds, deal=0):
    """Each bidder is a function from its position to a bid."""
    rules = Rules(len(bidders), hidden, rounds)
    game = Game(rules, lexicon.words, Deal(1, "test", hidden, deal))
    observers = [Observer(rules, seat) for seat in range(rules.players)]
    while not game.over:
        game.start_round()
        for observer, rack in zip(observers, game.racks, strict=True):
            observer.start_round(rack, game.points)
        while game.bidders:
            wishes = {seat: bidders[seat](observers[seat].position(game.letter)) for seat in game.bidders}
            sold = game.sell([min(wish, game.points[seat]) for seat, wish in wishes.items()])
            for observer in observers:
                observer.see(sold.letter, sold.bids(rules.players), sold.winner, sold.price)
        game.score(list(map(lexicon.best_word, game.racks)))
    return GameRecord("test", hidden, 0, deal, [f"bot-{seat}" for seat in range(rules.players)], game.rounds)


def kibitzer(leaves):
    return lambda seen: seen.appraise(leaves).bid
