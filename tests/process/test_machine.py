"""A failure of the machine or the arena is never a bot's fault, and no bot can feign one."""

import errno
import os
import resource
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from itertools import count
from pathlib import Path

import pytest

from arena.errors import ArenaError, MachineError
from arena.process import keeper_link, shortage
from arena.process.keeper.family import read_proc
from tests.contest import ARENA, Contest, children, mock, table, tagged, wait_until
from tests.process.ordinary_user import install_for_nobody

GOOD = mock("good", "--bid 2")


@pytest.fixture
def cache(tmp_path_factory, monkeypatch):
    """One that the test may delete."""
    monkeypatch.setenv("ARENA_CACHE", str(folder := tmp_path_factory.mktemp("cache")))
    return folder


@pytest.fixture(
    params=["bubblewrap", *(pytest.param(name, marks=pytest.mark.slow) for name in ("landlock", "off"))]
)
def level(request, monkeypatch):
    """The roster's settings for it."""
    monkeypatch.setenv("ARENA_SANDBOX", request.param.replace("off", ""))
    return {"sandbox": "off" if request.param == "off" else "auto"}


def once(action):
    calls = count()
    return lambda: next(calls) or action()


def faults(contest):
    return [fault["detail"] for game in contest.games() for fault in game["faults"]]


def keeper_of(pid):
    while b"fork_server" not in read_proc(f"{pid}/cmdline"):
        pid = int(read_proc(f"{pid}/stat").rpartition(b")")[2].split()[1])
    return pid


@pytest.mark.slow
def test_a_cache_deleted_in_mid_run_stops_it_and_a_resume_is_clean(contest, cache, level):
    reader = mock("reader", "--do read_its_own_file --seconds 0.1")
    contest.write(GOOD, reader, tables=[table(hidden=7, games=8, duplicate=True)], **level)
    with pytest.raises(MachineError, match=r"(?s)deleted from the cache.*run again with --out"):
        contest.play(once(lambda: shutil.rmtree(cache)))
    assert contest.stored() < 8 and faults(contest) == []
    assert contest.play().stored() == 8 and faults(contest) == []


@pytest.mark.slow
def test_one_file_lost_deep_in_a_bots_folder_is_not_its_crash(contest, cache):
    (contest.folder / "own/deep").mkdir(parents=True)
    shutil.move(contest.folder / "mock_bot.py", contest.folder / "own/deep")
    run = [sys.executable, "-S", "deep/mock_bot.py", "--do", "read_its_own_file", "--seconds", "0.1"]
    contest.write({"name": "deep", "dir": "own", "run": run, "copies": 2}, tables=[table(hidden=7, games=6)])
    with pytest.raises(MachineError, match="deleted from the cache"):
        contest.play(once(lambda: next(cache.glob("snapshots/*/deep/mock_bot.py")).unlink()))
    assert contest.play().stored() == 6 and faults(contest) == []


def test_a_game_whose_keeper_is_killed_is_played_again(contest, level):
    tag = secrets.token_hex(8)
    slow = mock("slow", f"--do sleep --seconds 0.1 --tag {tag}")
    contest.write(GOOD, slow, tables=[table(hidden=7, games=6)], **level)
    contest.play(once(lambda: os.kill(keeper_of(tagged(tag)[0]), signal.SIGKILL)))
    assert contest.stored() == 6 and faults(contest) == [] and "begins again" in contest.log("slow")
    assert tagged(tag) == []


def test_a_bot_that_the_kernel_kills_for_lack_of_memory_gets_the_game_again_once(contest, monkeypatch):
    monkeypatch.setattr("arena.process.connection.oom_kills", count().__next__)
    contest.write(GOOD, mock("bad", "--do get_killed"), tables=[table(hidden=7)]).play()
    assert faults(contest) == ["was killed by SIGKILL"] and contest.log("bad").count("begins again") == 1


@pytest.mark.parametrize(("failures", "stored"), [(1, 2), (99, 1)])
def test_a_failed_fork_is_tried_again_or_stops_the_run(contest, monkeypatch, failures, stored):
    real, refusals = keeper_link._give_orders, []

    def give_orders(*arguments):
        if refusals:
            raise refusals.pop()
        return real(*arguments)

    monkeypatch.setattr(keeper_link, "_give_orders", give_orders)
    contest.write(GOOD, mock("other"), tables=[table(hidden=7, games=2, duplicate=True)])
    try:
        contest.play(once(lambda: refusals.extend([OSError(errno.EAGAIN, "no more processes")] * failures)))
    except MachineError as error:
        assert "no more processes" in str(error)
    assert contest.stored() == stored and faults(contest) == []


def test_a_lost_temporary_folder_stops_the_run_at_a_restart(contest, level, monkeypatch, tmp_path_factory):
    contest.write(GOOD, mock("other"), tables=[table(hidden=7, games=2, duplicate=True)], **level)
    gone = str(tmp_path_factory.getbasetemp() / "gone")
    with pytest.raises(MachineError, match=f"{gone}: No such file"):
        contest.play(lambda: monkeypatch.setattr(tempfile, "tempdir", gone))
    assert contest.stored() == 1 and faults(contest) == []


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
@pytest.mark.parametrize("when", ["build", "first start", "later start"])
def test_a_sandbox_that_cannot_be_set_up_blames_no_bot(contest, monkeypatch, tmp_path_factory, when):
    tools = tmp_path_factory.mktemp("tools")
    failure = f"[ -e {tools}/broken ] && {{ echo 'bwrap: no more namespaces' >&2; exit 1; }}"
    (tools / "bwrap").write_text(f'#!/bin/sh\n{failure}\nexec {shutil.which("bwrap")} "$@"\n')
    (tools / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tools}:{os.environ['PATH']}")
    monkeypatch.setenv("ARENA_SANDBOX", "bubblewrap")
    tables = [table(hidden=7, games=2, duplicate=True)]
    if when != "later start":
        contest.write(GOOD, mock("other"), tables=tables).play()
        shutil.rmtree(contest.out)
        (tools / "broken").touch()
    other = mock("other", build=f": {secrets.token_hex(8)}") if when == "build" else mock("other")
    with pytest.raises(MachineError, match="no more namespaces"):
        contest.write(GOOD, other, tables=tables).play((tools / "broken").touch, skip_broken=True)
    assert contest.stored() == (when == "later start")


def test_a_cache_deleted_during_a_build_is_no_broken_bot(contest, cache):
    built = mock("built", build="touch begun; while [ -e begun ]; do sleep 0.02; done; exit 1")

    def delete():
        wait_until(lambda: list(cache.glob("builds/*/begun")))
        (cache / "builds").rename(cache / "deleted")
        shutil.rmtree(cache / "deleted")

    threading.Thread(target=delete, daemon=True).start()
    with pytest.raises(MachineError, match="deleted from the cache"):
        contest.write(GOOD, mock("other"), built).play(skip_broken=True)


def test_a_bot_that_feigns_a_failed_start_only_crashes(contest, level):
    feigners = [mock(f"exits {n}", f"--do feign_a_failed_start --count {n}") for n in (1, 127)]
    contest.write(*feigners, tables=[table(hidden=7)], **level).play()
    assert sorted(faults(contest)) == ["exited with status 1", "exited with status 127"]


def test_a_command_that_can_never_start_is_a_broken_bot(contest, level):
    (contest.folder / "not-there").write_text("#!/no/such/interpreter\n")
    (contest.folder / "not-there").chmod(0o755)
    with pytest.raises(ArenaError, match="nowhere failed to start: exited with status 12") as raised:
        contest.write(GOOD, {"name": "nowhere", "run": ["./not-there"]}, **level).play()
    assert not isinstance(raised.value, MachineError)


def test_an_unconfined_bot_that_keeps_killing_its_keeper_pays_for_it(contest):
    contest.write(GOOD, mock("bad", "--do kill_its_keeper"), tables=[table(hidden=7)], sandbox="off").play()
    assert faults(contest) == ["was killed by SIGKILL"]


@pytest.mark.slow
@pytest.mark.parametrize("filled_by", ["the bot", "something else"])
def test_a_full_disk_stops_the_run_unless_the_bot_filled_it(contest, tmp_path_factory, filled_by):
    disk = tmp_path_factory.mktemp("disk")
    script = 'mount -t tmpfs -o size=8m none "$TMPDIR" || exit 77; head -c "$0" /dev/zero > "$TMPDIR/x"; "$@"'
    private_mounts = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script]
    contest.write(GOOD, mock("writer", "--do fill_scratch --megabytes 10"), tables=[table(hidden=7)])
    done = subprocess.run(
        [*private_mounts, "0" if filled_by == "the bot" else "7M", *ARENA, "run", "--out", "out"],
        cwd=contest.folder,
        env=os.environ | {"TMPDIR": str(disk)},
        capture_output=True,
        text=True,
    )
    if done.returncode == 77 or done.stderr.startswith("unshare"):
        pytest.skip("needs a mount of its own")
    if filled_by == "the bot":
        assert faults(contest) == ["exited with status 1"], done.stderr
    else:
        assert (done.returncode, contest.stored()) == (2, 0) and "the disk is full" in done.stderr


@pytest.mark.slow
def test_a_worker_that_runs_out_of_open_files_stops_the_run_and_a_resume_is_clean(contest, tmp_path_factory):
    bots, tables = (GOOD, mock("slow", "--do sleep --seconds 0.05")), [table(games=20, duplicate=True)]
    run = contest.write(*bots, tables=tables).start("--jobs", 1)
    wait_until(contest.stored)
    (worker,) = (pid for pid in children(run.pid) if b"worker" in Path(f"/proc/{pid}/cmdline").read_bytes())
    resource.prlimit(worker, resource.RLIMIT_NOFILE, (10, 10))
    said = run.communicate()[1]
    assert run.returncode == 2 and "Too many open files" in said and "Traceback" not in said
    whole = Contest(tmp_path_factory.mktemp("whole")).write(*bots, tables=tables).run().export()
    assert contest.run().export() == whole


@pytest.mark.parametrize(("limit", "stored"), [(100, 0), (5000, 1)])
def test_a_crash_while_a_container_refuses_threads_counts_only_if_it_has_room_and_crashes_again(
    contest, monkeypatch, tmp_path_factory, limit, stored
):
    group, refused = tmp_path_factory.mktemp("cgroup"), count()
    (group / "pids.max").write_text(f"{limit}\n")
    (group / "pids.current").write_text("30\n")

    def groups():
        (group / "pids.events").write_text(f"max {next(refused)}\n")
        return [group]

    monkeypatch.setattr(shortage, "_limited_groups", groups)
    contest.write(GOOD, mock("bad", "--do leave"), tables=[table(hidden=7)])
    if stored:
        assert faults(contest.play()) == ["exited with status 3"] and "begins again" in contest.log("bad")
    else:
        with pytest.raises(MachineError, match=r"run out of processes and threads .*pids\.max"):
            contest.play()
    assert contest.stored() == stored


def test_a_crash_while_the_machine_has_no_files_left_is_no_fault(contest, monkeypatch):
    full = {"sys/fs/file-nr": b"9990 0 10000"}
    monkeypatch.setattr(shortage, "read_proc", lambda path: full.get(path) or read_proc(path))
    with pytest.raises(MachineError, match="run out of open files"):
        contest.write(GOOD, mock("bad", "--do leave"), tables=[table(hidden=7)]).play()
    assert contest.stored() == 0


@pytest.mark.slow
@pytest.mark.skipif(os.getuid() != 0, reason="needs a user of its own, for a limit that touches nothing else")
def test_a_bot_that_is_refused_a_thread_by_the_users_limit_is_not_blamed():
    user = 40_000 + secrets.randbelow(20_000)
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        python, environment = install_for_nobody(home)
        (home / "contest").mkdir()
        run = [str(python), "mock_bot.py", "--do", "multiply"]
        contest = Contest(home / "contest").write({"name": "threads", "run": run, "copies": 2})
        for path in (home, contest.folder):
            os.chown(path, user, user)
        done = subprocess.run(
            [python, "-m", "arena", "run", "--out", "out", "--jobs", "1"],
            cwd=contest.folder,
            env={**environment, "PATH": os.defpath, "HOME": folder},
            user=user,
            group=user,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NPROC, (60, 60)),
            capture_output=True,
            text=True,
        )
        assert (done.returncode, contest.stored()) == (2, 0) and "ulimit -u" in done.stderr, done.stderr
