import time
from itertools import pairwise
from statistics import mean, stdev

import numpy as np
import pytest

from arena.errors import ArenaError
from arena.games.crossword.engine.core.playout import Trial
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.endgame import Budget
from arena.games.crossword.engine.endings import candidates
from arena.games.crossword.engine.formats.cgp import write_cgp
from arena.games.crossword.engine.kibitzer import Choice
from arena.games.crossword.engine.model import shipped_model
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.ranking import SPREAD_WEIGHT
from arena.games.crossword.engine.simulation import Simulator
from arena.games.crossword.engine.valuation import Candidate, Judge
from arena.games.crossword.moves import Exchange
from arena.games.crossword.rules import judge
from arena.games.crossword.tiles import as_rack, without
from tests.crossword.engine.twin import self_play
from tests.crossword.playing import common


@pytest.fixture
def simulate_tiny(crossword, tmp_path):
    """With one small word list, on which the replies are forced, and these leaves."""
    (tmp_path / "words.txt").write_text("SNOOKER\nSNOOKERS\nZAS\nOVEN\nQUAIL\nQUICKEN\nADZ\n")

    def run(leaves, *flags):
        (tmp_path / "leaves.csv").write_text(leaves)
        return crossword("simulate", *flags, "--leaves", "leaves.csv", wordlist="words.txt")

    return run


@pytest.fixture(scope="module")
def middle(kibitzer):
    return list(self_play(kibitzer, common().words, 3))[8][0]


def test_equity_is_the_score_and_the_leave(crossword, tmp_path):
    (tmp_path / "leaves.csv").write_text("IP,-2.7\n")
    moves = crossword("moves", "--rack", "IILLPQU", "--leaves", "leaves.csv", "--top", 0)["moves"]
    assert moves[0] == {"move": "8D QUILL", "score": 48, "leave": "IP", "leave_value": -2.7, "equity": 45.3}
    assert {"move": "pass", "score": 0, "leave": "IILLPQU", "leave_value": 0, "equity": 0} in moves


def test_a_valuation_is_the_mean_over_the_rivals_replies(simulate_tiny):
    flags = "--rack", "EKNOORS", "--move", "8H SNOOKER", "--rival-rack", "ASZIIUV", "--rival-rack", "ENVGIUU"
    [snooker] = simulate_tiny("IIUV,-1.5\nGIUU,-6.2", *flags, "--plies", 1)["candidates"]
    assert (snooker["score"], snooker["iterations"], snooker["plies"]) == (82, 2, [(72 + 14) / 2])
    assert snooker["valuation"] == 42.85


def test_an_iteration_counts_each_sides_last_leave(simulate_tiny):
    flags = (
        "--rack",
        "ADILQUZ",
        "--move",
        "8D QUAIL",
        "--rival-rack",
        "CEIKNUV",
        "--explain",
        "--iterations",
        1,
    )
    drawn = simulate_tiny("Q,0", *flags)["explained"]["turns"][1]["leave"]
    answer = simulate_tiny(f"DZ,9\nV,-3.8\n{drawn},5.7", *flags)
    turns = [(turn["move"], turn["score"], turn["leave_value"]) for turn in answer["explained"]["turns"]]
    assert turns == [("D8 QUICKEN", 44, -3.8), ("F8 ADZ", 33, 5.7)]
    assert [(one["score"], one["valuation"]) for one in answer["candidates"]] == [(48, 46.5)]


def test_each_iteration_is_the_kibitzers_play_with_the_unseen_tiles(kibitzer, middle):
    simulator = Simulator(kibitzer)
    simulator.set_up(middle, plies=3, seed=5)
    choice = candidates(kibitzer, middle, 3)[2]
    walks = [simulator.walk(choice, iteration) for iteration in range(20)]
    for walk in walks:
        position, move, leaves, value = middle, choice.move, [choice.leave, ""], choice.move.score
        drawn = ""
        for ply, (rack, reply) in enumerate(walk.turns, start=1):
            position, move = position.after(move, rack), reply.move
            assert reply == kibitzer.best(position)
            assert len(rack) == 7 and not without(leaves[ply % 2], rack)
            drawn += without(rack, leaves[ply % 2])
            leaves[ply % 2], value = reply.leave, value + (-1) ** ply * move.score
        swapped = "".join(one.move.tiles for _, one in walk.turns if isinstance(one.move, Exchange))
        assert len(walk.turns) == 3 and not without(drawn, middle.unseen + swapped)
        assert walk.value == pytest.approx(
            value + kibitzer.leaves.value(leaves[0]) - kibitzer.leaves.value(leaves[1])
        )
    [result] = simulator.run([choice], 20)
    values = [walk.value for walk in walks]
    assert result.valuation == pytest.approx(mean(values))
    assert result.high - result.valuation == pytest.approx(2.093 * stdev(values) / 20**0.5, rel=0.01)


def test_all_candidates_meet_the_same_draws_and_every_tile_is_as_likely(kibitzer):
    position, simulator = Position(rack="EKNOORS"), Simulator(kibitzer)
    simulator.set_up(position, plies=1, seed=0)
    one, other = (
        kibitzer.appraise(position, judge(position.board, move)) for move in ("8H OR", "exchange KO")
    )
    racks = [simulator.walk(one, iteration).turns[0][0] for iteration in range(650)]
    assert racks[:30] == [simulator.walk(other, iteration).turns[0][0] for iteration in range(30)]
    for tile in set(position.unseen):
        assert "".join(racks).count(tile) == pytest.approx(
            650 * 7 / 93 * position.unseen.count(tile), rel=0.1
        )


def test_a_known_part_of_the_rivals_rack_is_filled_up_fairly(kibitzer):
    position, simulator = Position(rack="EKNOORS"), Simulator(kibitzer)
    simulator.set_up(position, plies=1, seed=0, rival_racks=["EEE"])
    racks = [simulator.walk(kibitzer.best(position), iteration).turns[0][0] for iteration in range(600)]
    assert mean(rack.count("E") for rack in racks) == pytest.approx(3 + 4 * 8 / 90, abs=0.07)


@pytest.mark.parametrize(
    ("racks", "iterations"), [(["S"], 50), (["AEINSTU"], 50), (["S", "Z"], 50), (["AEINSTU", "DGILSUV"], 2)]
)
def test_only_a_list_of_full_racks_sets_the_iterations(crossword, racks, iterations):
    flags = [flag for rack in racks for flag in ("--rival-rack", rack)]
    answer = crossword("simulate", "--rack", "EKNOORS", "--iterations", 50, "--explain", *flags)
    assert answer["candidates"][0]["iterations"] == iterations
    assert not without(racks[0], answer["explained"]["turns"][0]["rack"])


def test_the_rival_holds_what_the_position_shows_in_every_iteration(kibitzer, crossword):
    position, simulator = Position(rack="EKNOORS", rival="JQZ"), Simulator(kibitzer)
    simulator.set_up(position, plies=1, seed=0)
    racks = {simulator.walk(kibitzer.best(position), iteration).turns[0][0] for iteration in range(30)}
    assert len(racks) > 20 and not any(without("JQZ", rack) for rack in racks)

    def rivals_rack(*flags):
        answer = crossword("simulate", "--cgp", write_cgp(position), "--iterations", 1, "--explain", *flags)
        return answer["explained"]["turns"][0]["rack"]

    assert not without("JQZ", rivals_rack()) and not without("JQXZ", rivals_rack("--rival-rack", "XZ"))
    assert rivals_rack("--rival-rack", "AEINSTU") == "AEINSTU"
    with pytest.raises(ArenaError, match="the rival holds JQZ, and has no room"):
        rivals_rack("--rival-rack", "AEINS")


def test_the_result_is_the_same_for_any_jobs_and_losers_are_dropped(crossword, middle):
    arguments = "simulate", "--cgp", write_cgp(middle), "--iterations", 1100, "--candidates", 12
    answer = crossword(*arguments, "--jobs", 1)
    assert answer == crossword(*arguments, "--jobs", 3)
    candidates = answer["candidates"]
    merits = [one["win"] + SPREAD_WEIGHT * one["valuation"] for one in candidates]
    assert all(first > second - 1e-4 for first, second in pairwise(merits))
    assert candidates[0]["iterations"] == 1100 > candidates[-1]["iterations"]
    assert all(one["low"] < one["valuation"] < one["high"] and 0 < one["win"] < 1 for one in candidates)


def test_a_dropped_candidate_is_not_flattered_by_kind_draws():
    def candidate(move, values):
        trials = np.array([(value * UNIT, 50, 2, 0, 0) for value in values], Trial)
        return Candidate(Choice(Exchange(move), "", 0), trials, dropped=len(values) < 4)

    candidates = [candidate("A", [45, 55]), candidate("B", [50, 60, 0, 10])]
    results = Judge(shipped_model(), Position(rack="AB")).results(candidates)
    assert [(one.choice.move.tiles, one.valuation) for one in results] == [("B", 30), ("A", 25)]


def test_the_chance_to_win_follows_the_lead(kibitzer, middle):
    simulator, wins = Simulator(kibitzer), []
    for lead in (-300, -30, 30, 300):
        simulator.set_up(Position(middle.board, middle.rack, (500 + lead, 500)), 2, seed=0)
        wins.append(simulator.run([kibitzer.best(middle)], 50)[0].win)
    assert wins == sorted(set(wins)) and wins[0] < 0.02 and wins[-1] > 0.98


def test_a_game_that_ends_counts_the_tiles_left_and_no_leave(kibitzer):
    *_, (position, rival) = self_play(kibitzer, common().words, 3)
    choice, simulator = kibitzer.best(position), Simulator(kibitzer)
    assert position.ends_game(choice.move) and as_rack(position.unseen) == rival
    simulator.set_up(position, 2, seed=0)
    [result] = simulator.run([choice], 4)
    assert result.low == result.high == choice.equity
    assert result.win == (position.spread + choice.equity > 0)


def test_a_spent_budget_stops_it(kibitzer, middle):
    simulator, choices = Simulator(kibitzer), candidates(kibitzer, middle, 5)
    simulator.set_up(middle, 2, seed=0)
    assert simulator.run(choices, 10**6, budget=Budget(deadline=time.monotonic())) == []
    ticks = iter(range(100))
    results = simulator.run(choices, 10**6, budget=Budget(deadline=7, clock=lambda: next(ticks)))
    assert 0 < results[0].iterations <= 7 * 50  # the clock is read every 500 plies


def test_it_explains_and_draws(crossword, tmp_path):
    text = crossword(
        "simulate", "--rack", "EKNOORS", "--iterations", 40, "--explain", "--chart", "c.svg", as_json=False
    )
    assert "The first iteration of" in text and "plus our last leave" in text
    assert "Ply 2: we" in (tmp_path / "c.svg").read_text()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--move", "8H NOOKERS"], "NOOKERS, which is not on the word list"),
        (["--move", "8H ZOO"], "needs Z beyond the rack"),
        (["--rival-rack", "KA"], "2 tiles of K, and the game has only 1"),
        (["--chart", "chart.doc"], r"must end in \.png, \.svg or \.pdf"),
        (["--chart", "nowhere/chart.png"], "nowhere does not exist"),
    ],
)
def test_bad_flags_are_refused(crossword, flags, message):
    with pytest.raises(ArenaError, match=message):
        crossword("simulate", "--rack", "EKNOORS", *flags)
