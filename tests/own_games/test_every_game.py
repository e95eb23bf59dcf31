"""Plays every kind of game at random, and holds it to the promises of arena/game.py."""

import json
import pickle
from functools import cache
from pathlib import Path
from random import Random

import pytest
import trio
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.games import all_games, game_named
from arena.model.scenarios import Trial
from arena.packaging.starters import starter_files
from arena.paths import shipped
from arena.process import lifecycle
from arena.process.bot import Failure
from arena.run.seats import BotSeats
from arena.run.stand_in import StandIn, casually
from arena.run.trial import play_trial
from arena.store.packing import pack, unpack
from arena.store.plan import Table
from arena.store.retrace import discrepancy
from tests.own_games.contests import RULES

GAMES = [*all_games(), *(game_named(f"{name}.py", RULES) for name in ("nim", "prizes", "bluff"))]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
NONSENSE = [b"", b"-", b"0", b"-1", b"9" * 4000, b"\xff\x1b[2J", b"8H", b"8H \xe2\x80\xae", b"A B C", b"1.5"]
TIMEOUT = Failure("timeout", "no reply")


@cache
def equipment_of(game):
    keys = game.equipment_keys()
    return game.load_equipment(keys and keys(wordlist="common"), Path())[0]


def verify(game, record, deal):
    return discrepancy(game, record, game.new_state(record.settings, equipment_of(game), deal), deal)


class Erratic(StandIn):
    """Mostly legal. It keeps all that it is told."""

    def __init__(self, name, game, seed):
        self.dice, self.heard = Random(seed), ""
        super().__init__(name, casually(self.dice))

    def ask(self, verb, request_text):
        self.heard += f"{self.unsent}{verb}{request_text}"
        self.request += 2  # so that no timeouts are in a row, and nothing is restarted
        self.erring = verb != "ready" and self.dice.random() < 0.15
        super().ask(verb, request_text)

    async def outcome(self):
        return self.dice.choice([*NONSENSE, TIMEOUT]) if self.erring else await super().outcome()


class FollowedSeats(BotSeats):
    def announce(self, lines):
        super().announce(lines)
        self.news += self.commentary.news()


async def play(table, seed):
    game = table.game
    bots = [Erratic(f"bot-{seat}", game, f"{seed} {seat}") for seat in range(table.players)]
    record, deal = table.new_record(0, [bot.name for bot in bots]), table.deal(seed, 0)
    seats = FollowedSeats(record, bots, deal.bot_seeds(0, table.players))
    seats.commentary, seats.news = game.commentary(record, equipment_of(game)), []
    async with lifecycle.attending(bots):
        await seats.host(game, game.new_state(table.settings, equipment_of(game), deal), deal)
    seats.news += seats.commentary.news()
    return record, [bot.heard + bot.unsent for bot in bots], seats.news


def tables_of(game):
    chosen = {each.name: st.sampled_from(each.values[:4]) for each in game.choices}
    choices = st.builds(game.table_settings, st.sampled_from(game.players), st.fixed_dictionaries(chosen))
    return choices.map(lambda choice: Table(game, "t", choice, games=1))


@every_game
@settings(max_examples=6)
@given(data=st.data())
def test_a_game_follows_from_its_deal_and_moves_and_survives_storage(game, data):
    table, seed = data.draw(tables_of(game)), data.draw(st.integers(10**20, 10**21))
    words, deal = equipment_of(game), table.deal(seed, 0)
    record, heard, news = trio.run(play, table, seed)
    assert trio.run(play, table, seed) == (record, heard, news)
    assert verify(game, record, deal) is None

    stored = unpack(pack(game, 0, 0, range(table.players), record), table, record.seats)
    assert json.dumps(stored.exported(), allow_nan=False) == json.dumps(record.exported())
    assert {"game", "deal", "tournament", "seats", "faults"} <= record.exported().keys()
    assert [len(outcome) for outcome in stored.outcomes()] == [len(game.scoring.counts)] * table.players
    assert list(game.replay(stored, words, "title"))[1:-1] == news

    verbs = {request.verb for request in game.requests}
    for seat, lines in enumerate(heard):
        assert lines.endswith("over\n") and lines.count("\ngame ") == 1
        assert str(seed) not in lines and "bot-" not in lines
        assert all(line.isprintable() and line == " ".join(line.split()) for line in lines.splitlines())
        told = [line.split(" ", 3)[3] for line in lines.splitlines() if line.startswith("fault ")]
        assert told == [fault.detail for fault in record.faults if fault.seat == seat]
    for fault in record.faults:
        assert game.request_at(fault.moment).verb in verbs and record.describe(fault.moment)


@pytest.mark.parametrize("game", [game for game in GAMES if game.name != "nim"], ids=lambda game: game.name)
def test_a_game_with_luck_does_not_verify_against_another_deal(game):
    table = Table(game, "t", game.table_settings(game.players[0]), games=1)
    record, _, _ = trio.run(play, table, 1)
    assert any(verify(game, record, table.deal(seed, 0)) for seed in range(2, 6))


@every_game
def test_a_stand_in_passes_every_scenario(game):
    words = equipment_of(game)
    checks = game.checks(words)
    trials = [
        *checks.plain.trials,
        *checks.short,
        *(t for each in checks.scenarios for t in each.trials),
    ]

    async def try_all():
        bot = StandIn("bot", casually(Random(0)))
        async with lifecycle.attending([bot]):
            return [await play_trial(game, words, bot, trial, 1) for trial in trials]

    assert len(checks.short) >= 2 and all(isinstance(trial, Trial) for trial in trials)
    assert [record.faults for record in trio.run(try_all)] == [[]] * len(trials)


@every_game
def test_what_a_game_declares_holds_together(game):
    scoring, table = game.scoring, Table(game, "t", game.table_settings(game.players[0]), games=1)
    counts = [count.name for count in scoring.counts]
    assert counts[0] == "total" and scoring.points in scoring.figures and scoring.points.interval
    assert all(figure.count in counts and figure.divisor(table.settings) > 0 for figure in scoring.figures)
    assert game.handshake(equipment_of(game), "/words").startswith("hello ") and game.handshake(
        equipment_of(game), "/words"
    ).endswith("\n")
    assert pickle.loads(pickle.dumps(table)) == Table.from_json(game, table.to_json()) == table
    starters = game.starters
    assert all(
        path.is_file() for language in starters.files for path in starter_files(starters, language).values()
    )
    assert starters.rival in game.builtins and "random" in game.builtins
    assert shipped(starters.roster).is_file() and shipped(starters.protocol).is_file()
