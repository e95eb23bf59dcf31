"""Results folders made without running a bot: from given totals, or by playing in this process."""

import random
from itertools import product

from arena.games.auction.draw import Draw
from arena.games.auction.game import GAME
from arena.games.auction.state import GameState
from arena.games.auction.tiles import best_word
from arena.games.words.lexicon import Lexicon
from arena.games.words.tiles import LETTERS, VALUES
from arena.model.numbers import pack_numbers
from arena.store.packing import PackedGame, pack, summary_fields
from arena.store.plan import Entrant, Plan, Table
from arena.store.think_times import ThinkTimes
from arena.store.update import Update
from arena.store.writer import Writer

SEED = 987654321987654321
PRIVATE_FOLDER = "/home/organiser/contest"
LIMITS = {"move_time": 0.1, "word_time": 0.1, "startup_time": 10.0, "time_bank": 0.0, "memory": 1 << 30}
PAIRS = Lexicon("pairs", map("".join, product("AEIOU", LETTERS)))


def make_plan(names, tables, house=(), lexicon=PAIRS):
    """`tables` are dicts of whatever differs from a duplicate duel of 10 rounds."""
    made = []
    for settings in tables:
        usual = {
            "tournament": "duels",
            "players": 2,
            "hidden": 3,
            "rounds": 10,
            "duplicate": True,
            "weight": 1,
        }
        settings = usual | settings
        first_game = sum(table.games for table in made)
        stored = settings | {"drawn": settings["players"] < len(names), "first_game": first_game}
        made.append(Table.from_json(GAME, stored))
    source = {"folder": f"{PRIVATE_FOLDER}/bots"}
    bots = (Entrant(name, "0" * 64, name not in house, LIMITS | {"cores": None}, source) for name in names)
    return Plan(SEED, tuple(bots), tuple(made), lexicon.label, "1.0.0")


def store(folder, plan, games, lexicon=PAIRS):
    folder.mkdir(parents=True, exist_ok=True)
    dice = random.Random(1)
    times = {bot: ThinkTimes() for bot in range(len(plan.bots))}
    for bot, histogram in times.items():
        histogram.add([dice.lognormvariate(-8 + bot % 5, 0.7) for _ in range(200)])
    with Writer(folder, plan, lexicon) as writer:
        writer.add([Update("landlock: files and network", games, times)])
    return folder


def with_totals(table, position, totals, **counts):
    """A game with only a summary. `totals` is {bot: total} by seat; `counts` are {field: {bot: count}}."""
    fields = {"bot": {bot: bot for bot in totals}, "total": totals} | counts
    numbers = [fields.get(field, {}).get(bot, 0) for bot in totals for field in summary_fields(GAME)]
    return PackedGame(table, position, pack_numbers(numbers), b"", None)


def store_totals(folder, names, games, house=(), **table):
    """One table, from each game's {bot: total}."""
    plan = make_plan(names, [{"players": len(games[0]), "games": len(games)} | table], house)
    return store(folder, plan, [with_totals(0, position, totals) for position, totals in enumerate(games)])


def play(plan, number, position, lexicon=PAIRS):
    """One game by the real rules, as (bots, record). Later bots bid more wildly, and miss more words."""
    table = plan.tables[number]
    deal, rotation = table.deal(plan.seed, position), position % table.rotations
    bots = deal.seating(range(len(plan.bots)))[: table.players]
    bots = bots[rotation:] + bots[:rotation]
    dice = random.Random(f"{number} {position}")
    record = table.new_record(position, [plan.names[bot] for bot in bots])
    game = GameState(record.rules, lexicon, Draw(deal))
    while not game.over:
        while game.bidders:
            wishes = {
                seat: VALUES[game.letter] // 2 + dice.randrange(2 + bots[seat] % 7) for seat in game.bidders
            }
            game.sell([min(wish, game.points[seat]) for seat, wish in wishes.items()])
        awake = [dice.random() >= bot % 7 / 20 for bot in bots]
        game.score(
            [best_word(lexicon, rack) if awake[seat] else None for seat, rack in enumerate(game.racks)]
        )
    record.rounds = game.rounds
    return bots, record


def store_played(folder, plan, lexicon=PAIRS, tamper=lambda record: None, stop_after=None):
    """Play the plan. `tamper` may add faults to each record."""
    games = []
    for number, position in map(plan.locate, range(plan.games if stop_after is None else stop_after)):
        bots, record = play(plan, number, position, lexicon)
        tamper(record)
        games.append(pack(GAME, number, position, bots, record))
    return store(folder, plan, games, lexicon)
