"""Whatever one bot does, it alone pays for it."""

import resource
import secrets
import subprocess
import sys

import pytest

from arena.store.logs import MAX_LOG
from tests.contest import ARENA, mock, table, tagged

GOOD = mock("good", "--bid 2")
QUICK = {"move_time": "200ms"}
# The good bot wins its seven letters first, so the other is asked for fourteen bids and a word.
LONG_ROUND = [table(hidden=0)]


def slow(*cases):
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]


def play(contest, flags, tables=LONG_ROUND, settings=None, **limits):
    contest.write(GOOD, mock("bad", flags, **limits), tables=tables, **settings or {}).play()
    assert contest.faults("good") == []
    return contest


@pytest.mark.parametrize("how", ["hang", *slow("ignore_sigterm", "stop_itself", "chatter")])
@pytest.mark.slow
def test_a_silent_bot_is_restarted_after_three_timeouts_twice_and_then_sits_out(contest, how):
    tag = secrets.token_hex(8)
    play(contest, f"--do {how} --tag {tag}", **QUICK)
    assert contest.kinds("bad") == ["timeout"] * 9
    assert contest.faults("bad")[0]["detail"] == "no bid within 200 ms"
    assert [(out["round"], out["auction"]) for out in contest.games()[0]["sat_out"]] == [(1, 10)]
    assert set(contest.bids("bad")) == {0}
    assert tagged(tag) == []


@pytest.mark.parametrize("sandbox", ["auto", *slow("off")])
@pytest.mark.parametrize(
    ("how", "detail"),
    [
        ("leave", "exited with status 3"),
        ("get_killed", "was killed by SIGKILL"),
        ("close_stdout", "closed its output"),
        ("die_behind_a_child", "exited with status 3"),
    ],
)
def test_a_crashed_bot_loses_one_move_and_plays_on(contest, how, detail, sandbox):
    tag = secrets.token_hex(8)
    play(contest, f"--do {how} --at 9 --tag {tag}", settings={"sandbox": sandbox})
    assert [(f["kind"], f["auction"], f["detail"]) for f in contest.faults("bad")] == [("crash", 9, detail)]
    assert contest.bids("bad") == [1] * 8 + [0] + [1] * 5
    assert tagged(tag) == []


def test_a_restarted_bot_hears_the_game_again_but_no_old_request(contest):
    play(contest, "--do leave --at 9 --echo")
    first, second = (
        [line for line in life.splitlines() if line[:3] != "---"]
        for life in contest.log("bad").split("--- restarted\n")
    )
    heard = [line for line in first if line.split()[0] in ("game", "round", "sold")]
    assert second[:28] == first[:28] and second[28].startswith("ready ")
    assert second[29 : 29 + len(heard)] == heard
    fault, sold, ready, request = second[29 + len(heard) :][:4]
    assert (fault, sold[:5], ready[:6]) == ("fault 10 crash exited with status 3", "sold ", "ready ")
    assert request.startswith("bid 13 ")
    assert "my last words" in first


@pytest.mark.slow
def test_a_bot_that_keeps_failing_sits_out_its_batch_but_plays_other_tables(contest):
    play(contest, "--do leave --hidden 0", tables=[table(hidden=[0, 1], games=6)])
    games = contest.games()
    assert [len(game["faults"]) for game in games] == [3, 3] + [0] * 10
    assert [[out["auction"] for out in game["sat_out"]] for game in games] == [[4]] * 2 + [[1]] * 4 + [[]] * 6


@pytest.mark.slow
def test_timeouts_in_a_row_count_across_games(contest):
    play(contest, "--do hang", tables=[table(hidden=7, games=4)], **QUICK)
    assert contest.kinds("bad") == ["timeout"] * 4
    assert contest.faults("bad")[0] | {"seat": 0} == {
        "seat": 0, "round": 1, "auction": None, "kind": "timeout", "detail": "no word within 200 ms"
    }  # fmt: skip


@pytest.mark.slow
def test_a_bot_that_never_reads_only_times_out(contest):
    play(contest, "--do stop_reading --at 0", **QUICK, startup_time="2s")
    assert contest.kinds("bad") == ["timeout"] * 5


@pytest.mark.slow
def test_notices_larger_than_a_pipe_reach_a_restarted_bot(contest):
    tables = [table(hidden=0, rounds=450)]
    contest.write(mock("good", "--bid 0"), mock("bad", "--bid 0 --do leave --at 5000"), tables=tables).play()
    assert contest.kinds("bad") == ["crash"] and contest.faults("good") == []


def test_a_late_answer_never_counts_and_the_next_request_works(contest):
    play(contest, "--do sleep --seconds 1.5 --at 2", move_time="1s")
    assert contest.kinds("bad") == ["timeout"]
    assert contest.bids("bad") == [1, 0] + [1] * 12
    assert "bid 3 1\n" in contest.log("bad")


@pytest.mark.parametrize("how", ["answer_twice", "answer_the_future", "answer_untidily"])
def test_the_first_line_with_the_right_id_is_the_reply(contest, how):
    play(contest, f"--do {how}")
    assert contest.faults("bad") == [] and contest.bids("bad") == [1] * 14


@pytest.mark.parametrize(
    ("flags", "counted", "detail"),
    [
        ("--bid 500", 100, "bid 500 is above its 100 points; it counts as 100"),
        ("--bid 2.5", 0, "bid 2.5 is not all digits; it counts as 0"),
        ("--bid ''", 0, "the reply has no bid; it counts as 0"),
        ("--do write_garbage", 0, r"bid \xff\x1b[31m is not all digits; it counts as 0"),
    ],
)
def test_an_illegal_bid_counts_as_the_rules_say(contest, flags, counted, detail):
    play(contest, flags)
    assert contest.bids("bad")[0] == counted
    assert (contest.faults("bad")[0]["kind"], contest.faults("bad")[0]["detail"]) == ("illegal", detail)
    assert "\x1b" not in contest.log("bad")


@pytest.mark.parametrize("how", slow("flood_stderr", "flood_stdout"))
def test_a_flood_leaves_a_capped_log_with_its_start_and_end(contest, how):
    play(contest, f"--do {how} --count 3000000")
    log = contest.log("bad")
    assert contest.faults("bad") == [] and len(log) <= MAX_LOG
    assert how == "flood_stdout" or (log.splitlines()[1], log.splitlines()[-1]) == ("first", "last")


@pytest.mark.slow
def test_two_gigabytes_without_a_newline_do_not_grow_the_arena(contest):
    contest.write(GOOD, mock("bad", f"--do flood_one_line --at 1 --count {2 << 30}"), move_time="200s")
    peak = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:]); print(r.getrusage(-1).ru_maxrss)"
    command = [sys.executable, "-c", peak, *ARENA, "run", "--out", "out"]
    done = subprocess.run(command, cwd=contest.folder, capture_output=True, text=True, check=True)
    assert contest.stored(), done.stderr
    assert contest.bids("bad") == [1] * 4
    assert int(done.stdout.split()[-1]) < 1 << 20  # kilobytes: far less than it was sent


@pytest.mark.parametrize("sandbox", ["auto", *slow("off")])
def test_no_child_of_a_bot_outlives_the_run(contest, sandbox):
    tag = secrets.token_hex(8)
    play(contest, f"--do leave_children --at 1 --tag {tag}", settings={"sandbox": sandbox})
    assert contest.faults("bad") == [] and tagged(tag) == []


@pytest.mark.parametrize(
    ("flags", "detail"),
    [
        ("--do hoard_memory --count 4 --megabytes 80", "was stopped for using over 200 MB of memory"),
        ("--do multiply", "was stopped for having over 256 processes and threads"),
        pytest.param(
            "--do fill_scratch --count 6 --megabytes 50",
            "was stopped for keeping over 256 MB or 5000 files",
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "--do fill_scratch --count 1 --megabytes 70", "exited with status 1", marks=pytest.mark.slow
        ),
    ],
)
def test_a_bot_past_a_cap_is_stopped(contest, flags, detail):
    play(contest, f"{flags} --at 1", tables=[table(hidden=7)], memory="200MB")
    (fault,) = contest.faults("bad")
    assert fault["kind"] == "crash" and fault["detail"].startswith(detail)


@pytest.mark.slow
def test_bots_that_cannot_build_or_start_are_all_named_with_their_output_before_play(contest):
    (contest.folder / "own").mkdir()
    broken = [
        mock("quitter", "--do leave --at 0"),
        mock("sleeper", "--do hang --at 0", startup_time="1s"),
        {"name": "unbuilt", "dir": "own", "build": "echo syntax error; exit 4", "run": "./bot"},
    ]
    contest.write(GOOD, *broken, mock("other")).run(status=2)
    assert "quitter failed to start: exited with status 3\n    my last words" in contest.stderr
    assert "sleeper failed to start: no ready within 1000 ms" in contest.stderr
    assert "exited with status 4\n    syntax error" in contest.stderr
    assert not contest.out.exists()
    contest.run("--skip-broken")
    assert sorted(contest.games()[0]["seats"]) == ["good", "other"]


@pytest.mark.slow
def test_too_low_a_limit_on_open_files_is_raised_or_refused_before_play(contest):
    contest.write(mock("many", copies=14))
    contest.run(status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40)))
    assert "ulimit -n" in contest.stderr and not contest.out.exists()
    contest.run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (40, 500)))
    assert contest.games()[0]["faults"] == []


def test_an_overlong_reply_is_illegal_at_once_and_is_no_timeout(contest):
    contest.write(mock("wordy", f"--bid {'1' * 5000} --word {'A' * 5000}"), mock("other")).play()
    faults = [(fault["kind"], fault["detail"]) for fault in contest.faults("wordy")]
    assert len(faults) > 3 and set(faults) == {("illegal", "the reply is over 4,096 bytes long")}
    assert set(contest.bids("wordy")) == {0} and "restarted" not in contest.log("wordy")
