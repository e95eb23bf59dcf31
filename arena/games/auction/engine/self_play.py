"""A game between functions in this process, for measuring and testing the engine."""

from collections.abc import Callable, Sequence

from arena.games.auction.engine.position import Observer, Position
from arena.games.auction.record import Round
from arena.games.auction.rules import Rules
from arena.games.auction.state import Game
from arena.model.luck import Deal
from arena.words.lexicon import Lexicon

Strategy = Callable[[Position], int]


def play_game(rules: Rules, lexicon: Lexicon, deal: Deal, strategies: Sequence[Strategy]) -> list[Round]:
    """`strategies` are by seat. A bid is cut to the seat's points, and every seat names its best word."""
    game = Game(rules, lexicon.words, deal)
    observers = [Observer(rules, seat) for seat in range(rules.players)]
    while not game.over:
        game.start_round()
        for observer, rack in zip(observers, game.racks, strict=True):
            observer.start_round(rack, game.points)
        while game.bidders:
            wishes = {seat: strategies[seat](observers[seat].position(game.letter)) for seat in game.bidders}
            sold = game.sell([min(wish, game.points[seat]) for seat, wish in wishes.items()])
            for observer in observers:
                observer.see(sold.letter, sold.bids(rules.players), sold.winner, sold.price)
        game.score(list(map(lexicon.best_word, game.racks)))
    return game.rounds
