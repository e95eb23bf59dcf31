"""Secrecy, faults, restarts and clocks, with real processes."""

import re
from types import SimpleNamespace

import pytest
import trio

from arena.config.roster_file import load_roster
from arena.games.crossword import protocol
from arena.games.crossword.moves import PASS, Reason
from arena.games.crossword.state import GameState
from arena.run.preparation import prepare_bots
from tests.crossword.contest import contest_in, mock, moves, overhear
from tests.crossword.playing import common, deal, record_of


def test_a_rivals_name_rack_exchange_and_fault_and_the_bag_change_nothing_that_a_bot_hears(tmp_path):
    tom = mock("tom", "8H AT", "exchange", "pass")
    ann = mock("ann", "8h AT", "exchange", "9A NONSENSE", "crash")
    contest_in(tmp_path, mock("watcher", "pass"), tom, ann)
    watcher, tom, ann = prepare_bots(load_roster(tmp_path)).programs.values()

    def heard(rival, tiles):
        state = GameState(common(), deal(0), "BCDFGHJ" + tiles)
        return trio.run(overhear, [watcher, rival], state, deal(0))[0].partition("> final 1")

    first, second = heard(tom, "ATEEEEE" + "I" * 20), heard(ann, "ATOOUXZ" + "LN" * 10)
    assert first[0] == second[0] and first[2] != second[2]
    assert "> played 1 8H AT 4 4\n" in first[0] and "> exchanged 1 2\n" in first[0]


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    bad = mock("bad", "--echo", "best", "1A ZZ", "crash", "best", "", "best", "crash")
    return contest_in(tmp_path_factory.mktemp("faulty"), bad, mock("good", "--echo")).run()


def test_a_fault_is_a_pass_and_only_the_bot_at_fault_is_told(faulty):
    (game,) = faulty.games()
    seat = game["seats"].index("bad")
    assert [(fault["turn"] - seat, fault["kind"]) for fault in game["faults"]] == [
        *[(3, "illegal"), (5, "crash"), (9, "illegal"), (13, "crash"), (15, "crash")]
    ]
    assert game["faults"][0]["detail"] == "1A ZZ touches no tile on the board; it counts as a pass"
    assert game["sat_out"] == [{"seat": seat, "turn": 17 + seat}]
    assert [move != "pass" for move in moves(game, "bad")][:9] == [1, 0, 0, 1, 0, 1, 0, 0, 0]
    assert re.search(r"fault \d+ illegal 1A ZZ touches no tile", faulty.log("bad"))
    assert "fault" not in faulty.log("good")


def test_a_restarted_bot_is_told_the_game_so_far(faulty):
    def public(life):
        return re.findall(r"(?m)^(?:played|passed|exchanged) .*", life)

    _, _, second, third = faulty.log("bad").split("hello 1 crossword")
    whole = public(faulty.log("good"))
    assert len(public(second)) >= 12 and len(public(third)) >= 14
    assert all(public(life) == whole[: len(public(life))] for life in (second, third))


def test_a_game_with_faults_verifies_and_is_shown(faulty, arena):
    arena("verify", faulty.out)
    shown = arena("replay", faulty.out, 0).stdout
    assert "! bad, illegal: 1A ZZ touches no tile" in shown and "! bad sits out the rest" in shown


@pytest.mark.slow
def test_a_time_bank_covers_a_slow_move_and_no_more(tmp_path):
    slow, rival = mock("slow", "--echo", "sleep", "hang", "pass"), mock("rival", "pass")
    contest = contest_in(tmp_path, slow, rival, move_time="200ms", time_bank="2s").run()
    (game,) = contest.games()
    assert moves(game, "slow")[0] != "pass" and contest.faults("rival") == []
    assert (
        contest.faults("slow")[0]["kind"] == "timeout" and (contest.faults("slow")[0]["turn"] + 1) // 2 == 2
    )
    first, second = map(int, re.findall(r"(?m)^bank (\d+)", contest.log("slow"))[:2])
    assert first == 2000 and 0 < second < 1300


def referee_of(bag=None):
    state = GameState(common(), deal(0), bag)
    return protocol.CrosswordReferee(state, record_of(state), SimpleNamespace(seeds=()))


@pytest.mark.parametrize(
    ("reply", "counts"),
    [(b"8h AT and more", "8H AT"), (b"PASS now", "pass"), (b"exchange ta extra", "exchange AT")],
)
def test_extra_fields_in_a_reply_are_ignored(reply, counts):
    move, illegal = referee_of("AT" * 20).judge(0, reply.split())
    assert (str(move), illegal) == (counts, None)


@pytest.mark.parametrize("reply", [b"", b"8H", b"8H \xff\x1b[2J", "paß".encode(), b"8H " + b"A" * 4000])
def test_a_bad_reply_gets_a_short_and_printable_reason(reply):
    move, illegal = referee_of().judge(0, reply.split())
    assert move == PASS and illegal.detail.isprintable() and len(illegal.detail) < 200


def test_every_reason_has_advice():
    assert set(protocol._ADVICE) == set(Reason)
