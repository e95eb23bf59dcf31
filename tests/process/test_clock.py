"""The clock charges a bot for computing and sleeping, and not for waiting for a core."""

import os
import shutil
import sys

import pytest

from arena.process import clock
from arena.process.usage import measurable
from arena.store.reader import Results
from tests.contest import mock, table

pytestmark = pytest.mark.skipif(not measurable(), reason="needs Linux's schedstat")

TURNS = {"name": "t", "games": 1, "duplicate": False}
JAVA_BOT = """
import java.io.*;
import java.lang.management.*;

public class Bot {
    public static void main(String[] arguments) throws IOException {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            String[] fields = line.split(" ");
            if (!line.matches("(ready|bid|word) .*")) continue;
            long until = threads.getCurrentThreadCpuTime() + 40_000_000;
            while (threads.getCurrentThreadCpuTime() < until) {}
            System.out.println(fields[0] + " " + fields[1] + (fields[0].equals("bid") ? " 1" : " -"));
        }
    }
}
"""


def on_cores(count):
    return {"preexec_fn": lambda: os.sched_setaffinity(0, clock.usable_cores()[:count])}


@pytest.fixture
def one_core(monkeypatch):
    """For the bots of `contest.play`."""
    monkeypatch.setattr("arena.run.batch.share_of_cores", lambda *_: clock.usable_cores()[:1])


def crowd(copies, how="compute"):
    return mock("honest", f"--do {how} --seconds 0.04", copies=copies)


def longest_pause(log):
    return max(
        float(line.split()[1]) for line in ["paused 0", *log.splitlines()] if line.startswith("paused ")
    )


def culprits(contest):
    return {game["seats"][fault["seat"]] for game in contest.games() for fault in game["faults"]}


@pytest.mark.slow
def test_twelve_busy_bots_on_two_cores_are_in_time_and_the_slow_ones_never_count(contest):
    slow = [mock("computer", "--do compute --seconds 0.25"), mock("sleeper", "--do sleep --seconds 0.25")]
    contest.write(crowd(12), *slow, tables=[table(hidden=6, rounds=2)], move_time="100ms").run(**on_cores(2))
    assert culprits(contest) == {"computer", "sleeper"}
    assert set(contest.bids("computer") + contest.bids("sleeper")) == {0}
    with Results(contest.out) as results:
        assert 0.04 <= results.think_times()["honest-1"].percentile(50) <= 0.1


@pytest.mark.slow
def test_threads_children_and_shell_scripts_are_not_charged_for_waiting(contest):
    python = f"{sys.executable} -S mock_bot.py --do compute --seconds 0.04"
    (contest.folder / "piped").mkdir()
    shutil.copy(contest.folder / "mock_bot.py", contest.folder / "piped")
    bots = [
        crowd(4, "compute_in_a_thread"),
        mock("forking", "--do compute_in_children --seconds 0.03 --count 2", copies=2),
        {"name": "piped", "dir": "piped", "run": ["sh", "-c", f"cat | {python} | cat"], "copies": 2},
    ]
    path = {"PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"}  # noqa: PTH120
    contest.write(*bots, tables=[table(hidden=6)], move_time="100ms").run(
        env=os.environ | path, **on_cores(1)
    )
    assert culprits(contest) == set()


@pytest.mark.skipif(not (shutil.which("javac") or os.environ.get("CI")), reason="needs a JDK")
@pytest.mark.slow
def test_the_jvm_is_not_charged_for_waiting(contest):
    (contest.folder / "Bot.java").write_text(JAVA_BOT)
    java = {"name": "java", "path": "Bot.java", "copies": 3}
    contest.write(java, crowd(5), tables=[table(hidden=6)], move_time="100ms").run(**on_cores(1))
    assert culprits(contest) == set()


@pytest.mark.slow
def test_extra_processes_buy_no_extension(contest):
    cheats = [
        mock("parallel", "--do compute_in_children --seconds 0.3 --count 10"),
        mock("covered", "--do sleep_behind_spinners --seconds 0.4 --count 1"),
    ]
    contest.write(crowd(6), *cheats, tables=[table(hidden=6)], move_time="100ms").run(**on_cores(1))
    assert culprits(contest) == {"parallel", "covered"}
    assert set(contest.bids("parallel") + contest.bids("covered")) == {0}


@pytest.mark.slow
def test_thinking_between_requests_cannot_make_a_rival_late(contest, one_core):
    ponderer = mock("ponderer", "--do ponder --at 1 --count 60", move_time="10s")
    thinker = mock("thinker", "--do compute --seconds 0.06", move_time="100ms")
    contest.write(ponderer, thinker).play()
    assert contest.faults("thinker") == []


@pytest.mark.slow
def test_the_rival_in_a_game_of_turns_is_paused_while_a_bot_thinks(contest):
    thinker = mock("thinker", "--do sleep --seconds 0.6", move_time="2s")
    contest.write(mock("ticker", "--do tick --at 0"), thinker, tables=[TURNS], game="crossword").play()
    assert culprits(contest) == set() and longest_pause(contest.log("ticker")) > 0.3


@pytest.mark.parametrize("sandbox", ["auto", pytest.param("off", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_a_bot_that_is_not_at_the_table_gets_no_processor_and_plays_on_afterwards(contest, sandbox):
    sleepers = mock("sleeper", "--do sleep --seconds 0.3 --hidden 7", copies=2)
    tables = [table(hidden=7, players=2, games=6)]
    contest.write(mock("ticker", "--do tick --at 0"), sleepers, tables=tables, sandbox=sandbox).play()
    log = contest.log("ticker")
    assert culprits(contest) == set() and longest_pause(log) >= 0.29 and log.count("ticking") == 1


@pytest.mark.slow
def test_a_bot_that_wakes_itself_away_from_the_table_is_ended_without_a_fault(contest):
    sleepers = mock("sleeper", "--do sleep --seconds 2", copies=2)
    restless = mock("restless", "--do spin_through_pauses --at 0")
    contest.write(restless, sleepers, tables=[table(hidden=7, players=2, games=6)]).play()
    assert culprits(contest) == set() and "went on computing" in contest.log("restless")


@pytest.mark.slow
def test_in_duels_on_one_core_a_field_that_keeps_thinking_causes_no_timeout(contest):
    ponderers = mock("ponderer", "--do ponder --at 1 --count 2", copies=10, move_time="10s")
    thinker = mock("thinker", "--do compute --seconds 0.12", move_time="200ms")
    contest.write(ponderers, thinker, tables=[table(hidden=7, players=2, games=55)]).run(**on_cores(1))
    assert culprits(contest) == set()


@pytest.mark.slow
def test_a_time_bank_covers_slow_moves_until_it_is_spent_and_is_full_again_next_game(contest):
    slow = mock("slow", "--do sleep --seconds 0.6 --echo", move_time="200ms", time_bank="1100ms")
    contest.write(slow, mock("good", "--bid 2"), tables=[table(hidden=7, rounds=3, games=2)]).run()
    assert [(fault["round"], fault["detail"]) for fault in contest.faults("slow")] == [
        (3, "no word within 200 ms and its time bank")
    ] * 2
    banks = [int(line.split()[1]) for line in contest.log("slow").splitlines() if line.startswith("bank ")]
    assert banks[0] == 1100 > banks[1] > banks[2] > 0 and banks[3] == 1100


def test_a_handicap_and_a_word_time_are_each_bots_own(contest):
    contest.write(mock("plain", "--echo"), mock("hurried", "--echo", move_time="3s", word_time="4s")).play()
    for name, limits in {"plain": {"bid 10000", "word 10000"}, "hurried": {"bid 3000", "word 4000"}}.items():
        lines = [line.split() for line in contest.log(name).splitlines()]
        assert {f"{fields[0]} {fields[2]}" for fields in lines if fields[0] in ("bid", "word")} == limits


@pytest.mark.skipif(len(clock.usable_cores()) < 2, reason="needs two cores")
@pytest.mark.slow
def test_a_cores_limit_is_all_that_the_bot_sees(contest):
    run = ["sh", "-c", "nproc >&2; while read verb id rest; do [ $verb = ready ] && echo ready $id; done"]
    bots = [{"name": "one", "run": run, "cores": 1}, {"name": "all", "run": run}]
    contest.write(*bots, tables=[table(hidden=7)], move_time="50ms").run("--jobs", 1)
    assert [contest.log(name).splitlines()[1] for name in ("one", "all")] == [
        "1",
        str(len(clock.usable_cores())),
    ]


def test_without_schedstat_thinkers_are_taken_to_share_the_cores(monkeypatch):
    times = iter([0.0, 1.0, 2.0])
    monkeypatch.setattr(clock, "perf_counter", lambda: next(times))
    monkeypatch.setattr(clock, "usable_cores", lambda: [0, 1])
    meter = clock.SharedMeter()
    assert [meter.read(thinkers=8), meter.read(thinkers=1)] == [0.25, 1.25]
