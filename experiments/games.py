"""Games played in this process, on the arena's rules and deals."""

import random
from functools import cache
from pathlib import Path

from arena.games.auction.bots.hunter import Hunter
from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.open_duel import Caution
from arena.games.auction.engine.position import Position
from arena.games.auction.engine.prepare import load_leaves, prepare_code, prepare_leaves
from arena.games.auction.engine.self_play import Strategy, play_game
from arena.games.auction.record import GameRecord
from arena.games.auction.rules import Rules
from arena.model.luck import Deal
from arena.players.player import State
from arena.words.lexicon import Lexicon
from arena.words.loading import load_wordlist
from arena.words.tiles import COUNTS, VALUES

SEED = 7_310_559
ROUNDS = 10
GAMES = {2: 300, 4: 60, 6: 100}  # by players


@cache
def lexicon() -> Lexicon:
    return load_wordlist("standard", Path())[0]


@cache
def leaves() -> Leaves:
    prepare_code(prepare_leaves(lexicon()))
    return load_leaves(lexicon())


def _against_itself(position: Position) -> int:
    """Two kibitzers never win anything from each other, so one that has seen nothing is as cautious."""
    caution = Caution(leaves(), position.seat, position.rules.players, position.rules.hidden)
    safe = caution.advice(position.racks, position.letter, position.points[position.seat])
    return (safe or position.appraise(leaves())).bid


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
    deal = Deal(SEED, "strategy", rules.hidden, number)
    played = play_game(rules, lexicon(), deal, [bid] * rules.players)
    return GameRecord("strategy", rules.hidden, number, number, [""] * rules.players, played)


@cache
def games(players: int, hidden: int, bot: str = "kibitzer") -> list[GameRecord]:
    rules, bid = Rules(players, hidden, ROUNDS), strategy(bot)
    return [play(rules, bid, number) for number in range(GAMES[players])]
