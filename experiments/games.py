"""Games played in this process, on the arena's rules and deals."""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from arena.games.auction.bots.hunter import Hunter
from arena.games.auction.engine.champion.thinker import Thinker
from arena.games.auction.engine.leaves import Leaves
from arena.games.auction.engine.position import Position, Seen, auctions_seen
from arena.games.auction.engine.prepare import load_leaves
from arena.games.auction.engine.self_play import Strategy, play_game
from arena.games.auction.game import WORDS
from arena.games.auction.record import GameRecord
from arena.games.auction.rules import Rules
from arena.games.words.lexicon import Lexicon
from arena.games.words.loading import load_wordlist
from arena.games.words.tiles import COUNTS, VALUES
from arena.model.luck import Deal
from arena.players.player import State

SEED = 7_310_559
ROUNDS = 10
GAMES = {2: 300, 4: 30, 6: 100}  # by players


@cache
def lexicon() -> Lexicon:
    return load_wordlist("standard", Path(), WORDS)[0]


@cache
def leaves() -> Leaves:
    return load_leaves(lexicon())


def strategy(name: str) -> Strategy:
    if name == "kibitzer":
        return lambda position: position.appraise(leaves()).bid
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


def _between_champions(rules: Rules, deal: Deal) -> GameRecord:
    seats = [Thinker(leaves(), for_points=True) for _ in range(rules.players)]
    strategies = [champion.advise for champion in seats]
    return play_game(rules, lexicon(), deal, strategies, lambda seen: seats[seen.position.seat].follow(seen))


@cache
def games(players: int, hidden: int, bot: str = "champion") -> list[GameRecord]:
    """Every seat has the same bot."""
    rules = Rules(players, hidden, ROUNDS)
    deals = [Deal(SEED, "strategy", hidden, number) for number in range(GAMES[players])]
    if bot == "champion":
        return [_between_champions(rules, deal) for deal in deals]
    strategies = [strategy(bot)] * players
    return [play_game(rules, lexicon(), deal, strategies) for deal in deals]


def with_champion(record: GameRecord) -> Iterator[tuple[Seen, Thinker]]:
    """Each auction as seat 0 saw it, with a champion that has followed the game up to there."""
    champion = Thinker(leaves(), for_points=True)
    for seen in auctions_seen(leaves(), record, 0):
        yield seen, champion
        champion.follow(seen)
