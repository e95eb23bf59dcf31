"""Games played in this process, on the arena's rules and deals."""

import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

from arena.engine.leaves import Leaves
from arena.engine.open_duel import fair_price, is_open_duel
from arena.engine.position import Observer, Position
from arena.engine.prepare import load_leaves, prepare_code, prepare_leaves
from arena.game.draw import Deal
from arena.game.lexicon import Lexicon
from arena.game.record import GameRecord
from arena.game.rules import Rules
from arena.game.state import Game
from arena.game.tiles import COUNTS, VALUES
from arena.game.wordlist import load_wordlist
from arena.players.hunter import Hunter
from arena.players.player import State

SEED = 7_310_559
ROUNDS = 10
GAMES = {2: 300, 4: 60, 6: 100}  # by players

Strategy = Callable[[Position], int]


@cache
def lexicon() -> Lexicon:
    return load_wordlist("standard", Path())[0]


@cache
def leaves() -> Leaves:
    prepare_code(prepare_leaves(lexicon()))
    return load_leaves(lexicon())


def _against_itself(position: Position) -> int:
    """In an open duel, neither of two kibitzers ever leaves the fair price."""
    if position.slack and is_open_duel(position.rules.players, position.rules.hidden):
        return max(0, round(fair_price(leaves(), position.racks, position.letter)))
    return position.appraise(leaves()).bid


def strategy(name: str) -> Strategy:
    if name == "kibitzer":
        return _against_itself
    if name == "random":
        dice = random.Random(SEED)
        return lambda position: dice.randint(0, 10)
    hunter, state = Hunter(), State()
    state.words_path, state.counts, state.values = "", COUNTS, VALUES
    state._words = lexicon().words
    hunter.setup(state)

    def hunt(position: Position) -> int:
        state.racks = [position.rack]
        return max(0, int(hunter.bid(state, position.letter)))

    return hunt


def play(rules: Rules, bid: Strategy, number: int) -> GameRecord:
    """Every seat follows the one strategy."""
    game = Game(rules, lexicon().words, Deal(SEED, "strategy", rules.hidden, number))
    observers = [Observer(rules, seat) for seat in range(rules.players)]
    while not game.over:
        game.start_round()
        for observer, rack in zip(observers, game.racks, strict=True):
            observer.start_round(rack, game.points)
        while game.bidders:
            wishes = {seat: bid(observers[seat].position(game.letter)) for seat in game.bidders}
            sold = game.sell([min(wish, game.points[seat]) for seat, wish in wishes.items()])
            for observer in observers:
                observer.see(sold.letter, sold.bids(rules.players), sold.winner, sold.price)
        game.score(list(map(lexicon().best_word, game.racks)))
    return GameRecord("strategy", rules.hidden, number, number, [""] * rules.players, game.rounds)


@cache
def games(players: int, hidden: int, bot: str = "kibitzer") -> list[GameRecord]:
    rules, bid = Rules(players, hidden, ROUNDS), strategy(bot)
    return [play(rules, bid, number) for number in range(GAMES[players])]
