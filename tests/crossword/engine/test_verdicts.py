"""A review that simulates: what it faults, what it spends, and what it says."""

import re
from dataclasses import replace

import pytest

from arena.games.crossword.engine import turn_verdicts
from arena.games.crossword.engine.history import Moment, moments_of
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.pre_endgame import Prospect, Prospects
from arena.games.crossword.engine.ranking import outcome
from arena.games.crossword.engine.reasons import reason
from arena.games.crossword.engine.simulation import FEWEST, Simulator
from arena.games.crossword.engine.turn_verdicts import Method, Mistake, Reviewer
from arena.games.crossword.rules import judge
from tests.crossword.playing import board_after, common, played


def opening(rack, move):
    position = Position(rack=rack)
    return Moment(0, position, judge(position.board, move))


def test_a_difference_within_the_noise_is_no_mistake(kibitzer):
    """On an empty board a play down is as good as its mirror image, which the draws may still favour."""
    position, simulator = Position(rack="IILLPQU"), Simulator(kibitzer)
    quill, other = (
        kibitzer.appraise(position, judge(position.board, move)) for move in ("8D QUILL", "H4 QUILL")
    )
    for seed in range(4):
        simulator.set_up(position, 2, seed)
        assert (
            len(simulator.challenge(quill, [other], 300))
            == len(simulator.challenge(other, [quill], 300))
            == 1
        )


def test_no_draws_are_spent_on_what_is_settled(kibitzer):
    position, simulator = Position(rack="AEGNRST"), Simulator(kibitzer)
    bingo, rat = kibitzer.best(position), kibitzer.appraise(position, judge(position.board, "8H RAT"))
    simulator.set_up(position, 2, 0)
    assert [one.iterations for one in simulator.challenge(bingo, [rat], 50_000)] == [FEWEST]
    own, better = simulator.challenge(rat, [bingo], 50_000)
    assert better.choice is bingo and better.win > own.win + 0.1 and own.iterations < 10_000


def test_a_simulation_can_be_watched_and_left(kibitzer):
    position, simulator = Position(rack="AEGNRST"), Simulator(kibitzer)
    choices = kibitzer.moves(position, 3).choices
    simulator.set_up(position, 2, 0)
    assert next(simulator.rounds(choices, 10**6))[0].iterations == 32
    assert list(simulator.rounds(choices, 100))[-1] == simulator.run(choices, 100)


@pytest.mark.parametrize(
    ("rack", "move", "says"),
    [
        ("AEGNRST", "8H RAT", "is a bingo, and scores"),
        ("IILLPQU", "8H QUILL", "8D QUILL scores 18 more with the same leave."),
        ("?ILLQUV", "8D QUILl", "keeps ?V instead of LV, a leave"),
    ],
)
def test_a_reason_gives_the_figures(kibitzer, rack, move, says):
    moment = opening(rack, move)
    verdict = Reviewer(kibitzer).verdict(1, moment)
    text = reason(moment, verdict)
    assert says in text and f"wins {verdict.top.win:.1%}" in text and f"{verdict.own.win:.1%}." in text


def test_a_reason_names_the_lane_that_a_play_opens(kibitzer):
    board = board_after("8H WIDTH", "L8 HOT")
    moment = Moment(0, Position(board, "AEIOSUV"), judge(board, "11L SUE"))
    text = reason(moment, Reviewer(kibitzer, 300).verdict(1, moment))
    assert "After SUE the rival's reply averages" in text and "The danger is column N" in text


@pytest.mark.slow
@pytest.mark.parametrize("iterations", [0, 300])
def test_no_move_is_faulted_for_one_that_wins_less_often(kibitzer, iterations):
    reviewer, kinds = Reviewer(kibitzer, iterations), set()
    for number in range(1 if iterations else 4):
        for verdict in reviewer.verdicts(moments_of(played(number).turns, common().rules)):
            kinds.add(verdict.mistake)
            assert 0 <= verdict.own.win <= verdict.top.win <= 1
            assert (verdict.best is verdict.played) == (verdict.mistake is None) == (verdict.loss == 0)
            if verdict.method is Method.ENDGAME:
                assert verdict.own.win == outcome(verdict.moment.position.spread + verdict.own.value)
    assert {None, Mistake.LEAVE, Mistake.ENDGAME} <= kinds


@pytest.mark.slow
def test_the_kibitzer_alone_does_not_fault_a_sure_win(kibitzer):
    """Each position is given the lead at which a move of less equity always wins, and the best does not."""
    simulator, reviewer, found = Simulator(kibitzer), Reviewer(kibitzer), 0
    moments = [one for number in range(12) for one in moments_of(played(number).turns, common().rules)]
    for position in (one.position for one in moments if 0 < one.position.bag < 4):
        best, *others = kibitzer.moves(position, 8).choices
        simulator.set_up(position, 2, 0)
        worst = {
            str(one.move): min(simulator.walk(one, n).value for n in range(32)) for one in (best, *others)
        }
        safe = max(others, key=lambda one: worst[str(one.move)])
        if worst[str(safe.move)] > worst[str(best.move)] and safe.equity < best.equity:
            ahead = replace(position, totals=(1 - int(worst[str(safe.move)]), 0))
            verdict = reviewer.verdict(1, Moment(0, ahead, safe.move))
            assert (verdict.loss, verdict.own.win) == (0, 1)
            found += 1
    assert found


@pytest.mark.slow
def test_with_one_tile_in_the_bag_a_review_names_the_draws_that_decide(kibitzer):
    games = (moments_of(played(number).turns, common().rules) for number in range(30))
    position = next(one.position for game in games for one in game if one.position.bag == 1)
    poor = [one.move for one in kibitzer.moves(position).choices if one.move.tiles][-1]
    level = Reviewer(kibitzer, 50).verdict(1, Moment(0, replace(position, totals=(0, 0)), poor))
    values = sorted(one.value for one in level.prospects[0].draws)
    moment = Moment(0, replace(position, totals=(0, round(values[0] + values[-1]) // 2)), poor)
    verdict = Reviewer(kibitzer, 50).verdict(1, moment)
    draws = verdict.prospects[0].draws
    assert verdict.method is Method.DRAWS and 0 < verdict.own.win < verdict.top.win
    assert verdict.own.win == pytest.approx(sum(one.ways * one.win for one in draws) / 8)
    result, tiles = re.search(
        rf"{poor.word} (wins|loses) if it draws (.*?)\.", reason(moment, verdict)
    ).groups()
    assert re.findall("[A-Z?]", tiles) == [one.tile for one in draws if one.win == (result == "wins")]


@pytest.mark.parametrize(("sure", "loss"), [(False, 0), (True, 30)])
def test_only_a_proved_win_is_held_against_a_move_that_always_wins(kibitzer, monkeypatch, sure, loss):
    games = (moments_of(played(number).turns, common().rules) for number in range(30))
    position = next(one.position for game in games for one in game if one.position.bag == 1)
    richer, safe = (one.move for one in kibitzer.moves(position, 2).choices)
    ranked = [Prospect(richer, 1, 40, [], False, sure, False), Prospect(safe, 1, 10, [], False, False, False)]
    monkeypatch.setattr(turn_verdicts, "weigh_draws", lambda *_: Prospects(ranked, False, 1))
    assert Reviewer(kibitzer, 50).verdict(1, Moment(0, position, safe)).loss == loss
