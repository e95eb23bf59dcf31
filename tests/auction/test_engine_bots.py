import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from arena.games.auction.bots import champion, kibitzer, simulator
from arena.games.auction.engine.open_duel import fair_price
from arena.games.auction.engine.position import auctions_seen
from arena.games.auction.engine.prepare import load_leaves
from arena.games.auction.engine.simulation import Simulation
from arena.games.auction.engine.verdicts import review_game
from arena.games.auction.game import WORDS
from arena.games.words.loading import load_wordlist
from arena.games.words.tiles import COUNTS, VALUES
from arena.store.reader import Results

ROSTER = """
seed: 11
move_time: 20s
startup_time: 60s
bots:
  - builtin: kibitzer
  - {builtin: simulator, settings: {iterations: 30, plies: 3}}
  - {builtin: kibitzer, name: fixed, settings: {price: 30}}
tournaments:
  - {name: trial, hidden: 4, rounds: 2, games: 6}
"""


@pytest.fixture(scope="module")
def handshake(tmp_path_factory):
    lexicon, _ = load_wordlist("standard", Path(), WORDS)
    simulator.prepare(lexicon)
    champion.prepare(lexicon)
    words = tmp_path_factory.mktemp("words") / "words.txt"
    words.write_bytes(lexicon.text)
    tiles = [f"tile {letter} {count} {VALUES[letter]}" for letter, count in COUNTS.items()]
    return [f"words {words}", *tiles, "ready 1 10000"]


def game(seed, rival_bid, milliseconds=60_000):
    """Seat 0 of three loses six auctions."""
    lines = [f"game 0 3 3 5 100 50 {seed}", "round 1 AER"]
    for number, letter in enumerate("STNDLI"):
        lines.append(f"bid 2 {milliseconds} {letter} 100 AER {12 - number}")
        lines.append(f"sold {letter} {1 + number % 2} {rival_bid} 0 {rival_bid} {rival_bid}")
    return [*lines, "over"]


def bids(player, lines):
    replies = io.StringIO()
    player.run(lines, replies)
    return [int(line.split()[2]) for line in replies.getvalue().splitlines()[1:]]


def test_both_play_in_the_sandbox_without_a_fault_and_the_coach_agrees_with_the_kibitzer(arena, tmp_path):
    (tmp_path / "arena.yml").write_text(ROSTER)
    arena("run", "--out", "out", "--jobs", 1)
    assert [json.loads(line)["faults"] for line in arena("export", "out").stdout.splitlines()] == [[]] * 6
    with Results(tmp_path / "out") as results:
        record, lexicon = results.game(0), results.equipment
    agrees = {
        name: all(bid.bid == bid.advice for bid in review_game(record, seat, lexicon).bids)
        for seat, name in enumerate(record.seats)
    }
    assert agrees == {"kibitzer": True, "simulator": False, "fixed": False}


def test_in_open_duels_the_bots_leave_the_fair_price_only_against_a_rival_that_slips(arena, tmp_path):
    duels = "{name: open, players: 2, hidden: 0, rounds: 3, games: 12}"
    roster = ROSTER.replace("{name: trial, hidden: 4, rounds: 2, games: 6}", duels)
    (tmp_path / "arena.yml").write_text(roster.replace("bots:", "bots:\n  - builtin: random"))
    arena("run", "--out", "out", "--jobs", 1)
    with Results(tmp_path / "out") as results:
        records, lexicon = list(results.games()), results.equipment
    leaves = load_leaves(lexicon)
    for record in records:
        for seat, name in enumerate(record.seats):
            kept_to_it = all(
                bids[seat] == max(0, round(fair_price(leaves, position.racks, position.letter)))
                for position, bids, _ in auctions_seen(leaves, record, seat)
                if None not in bids and not position.is_last_round
            )
            assert kept_to_it == ("random" not in record.seats)
            if name == "kibitzer":
                assert all(bid.bid == bid.advice for bid in review_game(record, seat, lexicon).bids)


@pytest.mark.parametrize("create", [simulator.create, kibitzer.create, champion.create])
def test_a_game_leaves_no_trace_in_the_next(handshake, create):
    alone = bids(create(), handshake + game(1, rival_bid=3))
    after_another = bids(create(), handshake + game(2, rival_bid=25) + game(1, rival_bid=3))
    assert after_another[6:] == alone != after_another[:6]


@pytest.mark.parametrize("hidden", [[3], pytest.param([0, 7], marks=pytest.mark.slow)])
def test_the_champion_plays_in_the_sandbox_as_the_coach_says_it_would(arena, tmp_path, hidden):
    roster = {
        "seed": 11,
        "move_time": "20s",
        "startup_time": "60s",
        "bots": [{"builtin": "champion"}, {"builtin": "random", "copies": 2}],
        "tournaments": [{"name": "trial", "hidden": hidden, "rounds": 2, "games": 3}],
    }
    (tmp_path / "arena.yml").write_text(json.dumps(roster))
    arena("run", "--out", "out", "--jobs", 1)
    with Results(tmp_path / "out") as results:
        records, lexicon = list(results.games()), results.equipment
    assert [record.faults for record in records] == [[]] * 3 * len(hidden)
    made = [bid for each in records for bid in review_game(each, each.seats.index("champion"), lexicon).bids]
    assert [bid.bid for bid in made] == [bid.champion_advice for bid in made] != [bid.advice for bid in made]


def test_a_restarted_champion_bids_as_if_it_had_been_asked_all_along(handshake):
    lines = game(1, rival_bid=9)
    notices = [line for line in lines[:-3] if not line.startswith("bid")]
    whole = bids(champion.create(), handshake + lines)
    assert bids(champion.create(), handshake + notices + lines[-3:]) == whole[-1:] != [0]


def test_with_no_time_the_simulator_bids_as_the_kibitzer(handshake):
    lines = handshake + game(1, rival_bid=3, milliseconds=1)
    assert bids(simulator.create(clock=True), lines) == bids(kibitzer.create(), lines)


@pytest.mark.parametrize(("bank", "allowed"), [(0, 0.1), (60_000, 1.1)])
def test_on_a_clock_it_uses_most_of_its_time_and_a_share_of_its_bank(handshake, monkeypatch, bank, allowed):
    simulations = []
    run = Simulation.run

    def clock():
        return simulations[-1].iterations / 1000 if simulations else 0.0

    monkeypatch.setattr(
        Simulation, "run", lambda self, *limits: (simulations.append(self), run(self, *limits))
    )
    monkeypatch.setattr(simulator.time, "monotonic", clock)
    start, deal, request, *_ = game(1, rival_bid=3, milliseconds=100)
    bids(simulator.create(clock=True), [*handshake, start, f"bank {bank}", deal, request])
    assert 0.6 * allowed < clock() < 0.8 * allowed


@pytest.mark.parametrize(("bot", "heavy"), [("kibitzer", []), ("champion", []), ("simulator", ["numpy"])])
def test_no_bot_needs_numba_to_play(handshake, bot, heavy):
    code = f"""import sys, arena.games.auction.bots.{bot} as bot
bot.create().run(sys.stdin, sys.stdout)
print(sorted({{'numpy', 'numba'}} & set(sys.modules)))"""
    lines = "\n".join([*handshake, *game(1, rival_bid=3), ""])
    *replies, loaded = subprocess.check_output(
        [sys.executable, "-c", code], input=lines, text=True
    ).splitlines()
    assert (len(replies), loaded) == (7, str(heavy))
