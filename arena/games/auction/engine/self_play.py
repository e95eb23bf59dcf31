"""A game between functions in this process, for measuring and testing the engine."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from arena.games.auction.draw import Draw
from arena.games.auction.engine.position import Observer, Position, Seen
from arena.games.auction.engine.prepare import load_leaves
from arena.games.auction.record import GameRecord
from arena.games.auction.rules import Rules
from arena.games.auction.state import GameState
from arena.games.auction.tiles import best_word
from arena.games.words.lexicon import Lexicon
from arena.model.luck import Deal

Strategy = Callable[[Position], int]


def play_game(
    rules: Rules,
    lexicon: Lexicon,
    deal: Deal,
    strategies: Sequence[Strategy],
    watch: Callable[[Seen], object] = lambda seen: None,
) -> GameRecord:
    """`strategies` are by seat. A bid is cut to the seat's points, and every seat names its best word.

    `watch` is shown each auction as each seat saw it.
    """
    game, leaves = GameState(rules, lexicon, Draw(deal, lexicon.rules.tiles.bag)), load_leaves(lexicon)
    observers = [Observer(leaves, rules, seat) for seat in range(rules.players)]
    while not game.over:
        for observer, rack in zip(observers, game.racks, strict=True):
            observer.start_round(rack, game.points)
        while game.bidders:
            wishes = {seat: strategies[seat](observers[seat].position(game.letter)) for seat in game.bidders}
            sold = game.sell([min(wish, game.points[seat]) for seat, wish in wishes.items()])
            for observer in observers:
                watch(observer.see(sold.letter, sold.bids(rules.players), sold.winner, sold.price))
        game.score([best_word(lexicon, rack) for rack in game.racks])
    names = [f"bot-{seat}" for seat in range(rules.players)]
    return GameRecord(
        deal.tournament, asdict(rules), deal.number, deal.number, names, game.rounds, game.house
    )
