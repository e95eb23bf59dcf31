import io
from dataclasses import replace
from itertools import combinations
from statistics import mean

import numpy as np
import pytest

from arena.games.crossword import protocol
from arena.games.crossword.bots import simulator
from arena.games.crossword.commands.endgame import _surest
from arena.games.crossword.engine.core.playout import Trial
from arena.games.crossword.engine.core.racks import UNIT
from arena.games.crossword.engine.endgame import Budget, Endgame, Solution
from arena.games.crossword.engine.endings import ending
from arena.games.crossword.engine.formats.cgp import write_cgp
from arena.games.crossword.engine.history import Moment
from arena.games.crossword.engine.kibitzer import Choice
from arena.games.crossword.engine.model import shipped_model
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.pre_endgame import weigh_draws
from arena.games.crossword.engine.ranking import Standing, outcome, rank
from arena.games.crossword.engine.turn_verdicts import Mistake, Reviewer
from arena.games.crossword.engine.valuation import Candidate, Judge
from arena.games.crossword.moves import PASS, Exchange
from arena.games.crossword.tiles import value, without
from tests.crossword.engine.twin import self_play
from tests.crossword.playing import board_after, common

# The rack is worth 9 and the rival's at least 5, so a sixth pass wins by 20 or more.
AHEAD = Position(board_after("8H ZOO"), "AEGNRST", (24, 0), scoreless=5)
BEHIND = replace(AHEAD, rack="IIIUUVV", totals=(0, 60))


@pytest.fixture(scope="module")
def games(kibitzer):
    return [position for number in range(8) for position, _ in self_play(kibitzer, common().words, number)]


def test_spread_parts_like_chances_and_never_makes_up_for_a_sure_win_or_loss():
    order = [
        Standing(1, -30, proved=True),
        Standing(1, 0),
        Standing(0.999, 90),
        Standing(0.5, 40),
        Standing(0.501, 10),
        Standing(0.4, 90),
        Standing(0.001, -50),
        Standing(0, 50),
    ]
    assert rank(reversed(order), lambda standing: standing) == order


def test_a_candidate_that_has_always_won_is_not_dropped_for_more_spread():
    def candidate(tile, points, bag):
        return Candidate(Choice(Exchange(tile), "", 0), np.array([(points * UNIT, bag, 2, 0, 0)] * 32, Trial))

    judge, both = (
        Judge(shipped_model(), Position(rack="AB")),
        [candidate("A", 300, 50), candidate("B", 1, -1)],
    )
    judge.drop_losers(both)
    assert [(one.choice.move.tiles, one.win == 1) for one in judge.results(both)] == [
        ("B", True),
        ("A", False),
    ]


@pytest.mark.parametrize("exchanged", [0, 1])
def test_the_end_by_six_turns_is_that_of_plain_enumeration(games, exchanged):
    position = next(one for one in games if 7 <= one.bag <= 8)
    position = replace(position, totals=(0, 0), scoreless=5, rival=position.unseen[:3])
    move = Exchange(position.rack[-1]) if exchanged else PASS
    unknown, kept = position.unseen[3:], value(without(position.rack, move.tiles))
    gains = [
        value(position.rival + "".join(dealt)) - kept - value("".join(drawn))
        for dealt in combinations(unknown, 4)
        for drawn in combinations(without(unknown, "".join(dealt)), exchanged)
    ]
    assert ending(position, move)[:2] == pytest.approx((mean(map(outcome, gains)), mean(gains)))


def test_a_pass_that_wins_comes_first_everywhere(crossword):
    flags = "--cgp", write_cgp(AHEAD)
    assert crossword("moves", *flags)["moves"][0]["move"] == "pass"
    for more in ([], ["--candidates", 3, "--move", "pass"]):
        candidates = crossword("simulate", *flags, "--iterations", 40, *more)["candidates"]
        assert (candidates[0]["move"], candidates[0]["win"]) == ("pass", 1) and candidates[1]["win"] < 1


@pytest.mark.parametrize("iterations", [0, 40])
def test_a_review_knows_how_six_turns_end_a_game(kibitzer, iterations):
    fifth = replace(BEHIND, scoreless=4)
    moves = (
        (AHEAD, PASS),
        (AHEAD, kibitzer.best(AHEAD).move),
        (BEHIND, Exchange("IIUUVV")),
        (fifth, Exchange("IIUUVV")),
    )
    won, missed, lost, allowed = Reviewer(kibitzer, iterations).verdicts([Moment(0, *one) for one in moves])
    assert (won.loss, won.mistake, missed.best.move) == (0, None, PASS)
    assert [(one.mistake, one.loss > 0) for one in (missed, lost, allowed)] == [(Mistake.ENDING, True)] * 3


def test_the_simulator_passes_to_win_and_does_not_exchange_to_lose(kibitzer, tmp_path):
    (tmp_path / "words").write_bytes(common().text)
    lines = [*protocol.handshake(str(tmp_path / "words")).splitlines(), "ready 0 10000", "game 0 50 1"]
    for one in (AHEAD, BEHIND):
        lines.append(f"move 1 9000 {one.board} {one.rack} {one.totals[0]} {one.totals[1]} {one.bag} 5")
    simulator.create(iterations=40).run(iter(lines), replies := io.StringIO())
    ahead, behind = (reply.removeprefix("move 1 ") for reply in replies.getvalue().splitlines()[1:])
    assert ahead == "pass" and behind.split()[0] not in ("pass", "exchange")


def test_with_one_tile_in_the_bag_the_last_pass_and_the_rivals_known_tiles_count(kibitzer, games):
    position = next(one for one in games if one.bag == 1)
    position = replace(position, totals=(60, 0), scoreless=5, rival=position.unseen[1:])
    best = weigh_draws(kibitzer, Endgame(kibitzer), position, Budget(200), [PASS]).ranked
    [passing] = [one for one in best if one.move == PASS]
    assert (passing.win, passing.value) == (1, value(position.rival) - value(position.rack))
    assert best[0].standing.grade == 3 and [draw.tile for draw in best[0].draws] == [position.unseen[0]]


def test_a_line_with_no_proof_gives_way_to_going_out_with_a_win(kibitzer, games):
    position = replace(games[-1], totals=(0, 0))
    out, guess = kibitzer.best(position).move, Solution(200, [PASS], exact=False, depth=1)
    assert _surest(kibitzer, position, guess)[:2] == (Endgame.gain(position, out), [out])
    assert _surest(kibitzer, position, guess._replace(exact=True)).line == [PASS]
