"""Nothing accepted or finished is lost or counted twice, whatever happens to the machine."""

import os
import shutil
import signal
import subprocess
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from itertools import count
from random import Random

import pytest

from arena.site.home import Home
from arena.site.web_server import PROCESSES
from arena.store.reader import Results
from tests.contest import ARENA, children, tagged, wait_until
from tests.site.bots import bidder, write_roster, zipped

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("ARENA_TEST_KILLS", 5))


def assert_whole(site, token, uploads, seen):
    """`uploads` are those that were accepted, by id, and `seen` the matches that were shown earlier."""
    for number, content in uploads.items():
        assert site.checked(token, number)["status"] in ("active", "replaced")
        assert site.get(f"/api/submissions/{number}/file", token).body == content
    site.plays_on()

    def at_one_moment():
        before, matches, after = site.ladder(), site.matches(), site.ladder()
        return before["games"] == after["games"] and (before, matches)

    ladder, matches = wait_until(at_one_moment)
    assert all(match in matches for match in seen)
    assert ladder["games"] == sum(match["games"] for match in matches)
    (house,) = (row for row in ladder["rows"] if row["house"])
    assert house["games"] == ladder["games"]
    for match in matches:
        games = site.games_in(match["id"])
        assert [(game["game"], game["faults"]) for game in games] == [(n, []) for n in range(match["games"])]


def test_killed_at_random_moments(site, database, tmp_path):
    site.start("--roster", write_roster(tmp_path, {"database": database, "uploads_per_day": 1000}))
    token = site.add_teams("Ada")[0]["token"]
    dice, uploads, seen, serial = Random(1), {}, [], count()
    uploads[site.enter(token, bidder())["id"]] = bidder()

    def upload():
        with suppress(OSError, HTTPException):
            content = bidder(next(serial) % 5) + b"#" * (8 << 20)
            uploads[site.upload(token, content).json["id"]] = content

    for round_ in range(KILLS):
        time.sleep(dice.uniform(0, 3))
        seen += site.matches()
        sending = threading.Thread(target=upload)
        sending.start()
        time.sleep(dice.uniform(0, 0.6))
        site.kill(whole=round_ % 2 == 0)
        sending.join()
        site.start()
    assert_whole(site, token, uploads, seen)
    site.kill(whole=False)
    wait_until(lambda: not tagged(str(site.home)))


def test_any_one_process_may_die(site, tmp_path):
    site.start("--roster", write_roster(tmp_path))
    token = site.add_teams("Ada")[0]["token"]
    number = site.upload(token, bidder()).json["id"]
    wait_until(lambda: site.get(f"/api/submissions/{number}", token).json["status"] != "queued")
    for child in children(site.process.pid):
        os.kill(child, signal.SIGKILL)
    wait_until(lambda: "web server 2 ended" in site.said())
    assert_whole(site, token, {number: bidder()}, [])


def test_web_workers_have_a_session_each_and_still_end_with_the_site(site, tmp_path):
    site.start("--roster", write_roster(tmp_path))

    def in_their_own_session():
        leaders = []
        for pid in set(tagged(str(site.home))) - {site.process.pid}:
            with suppress(ProcessLookupError):
                leaders += [pid] * (os.getsid(pid) == pid)
        return len(leaders) == PROCESSES

    wait_until(in_their_own_session)
    site.kill()
    wait_until(lambda: not tagged(str(site.home)))


def test_the_cache_may_be_deleted_at_any_moment(site, tmp_path):
    cache = tmp_path / "cache"
    site.environment = {"ARENA_CACHE": str(cache)}
    site.start("--roster", write_roster(tmp_path))
    token = site.add_teams("Ada")[0]["token"]
    built = zipped({"bot.yml": "build: cp source bot.py\nrun: python3 bot.py", "source": bidder()})
    dice, number = Random(2), site.upload(token, built, "bot.zip").json["id"]
    for _ in range(2):
        for _ in range(4):
            time.sleep(dice.uniform(0.1, 1.5))
            shutil.rmtree(cache, ignore_errors=True)
        assert_whole(site, token, {number: built}, site.matches())


def test_the_final_outlasts_the_cache_and_a_kill(site, tmp_path):
    cache, final = tmp_path / "cache", site.home / "final"
    site.environment = {"ARENA_CACHE": str(cache)}
    site.start("--roster", write_roster(tmp_path))
    slow = bidder(prelude="import time", each_bid="time.sleep(0.1)")
    for team in site.add_teams("Ada", "Bo"):
        files = {"bot.yml": "build: sleep 1; cp source bot.py\nrun: python3 bot.py", "source": slow}
        assert site.enter(team["token"], zipped(files), "bot.zip")["status"] == "active"
    site.stop()
    site.start("--roster", write_roster(tmp_path, {"deadline": "2020-01-01T00:00:00Z"}))
    shutil.rmtree(cache, ignore_errors=True)
    site.begin_final()

    dice = Random(3)
    for due in (cache.exists, final.exists):  # while the bots are built, and while they play
        wait_until(due)
        for _ in range(2):
            time.sleep(dice.uniform(0.3, 1))
            shutil.rmtree(cache, ignore_errors=True)
    site.kill()
    site.start()
    wait_until(Home(site.home).final_report.exists, 300)
    with Results(final) as results:
        assert sorted(results.plan.names) == ["Ada", "Bo", "house"]
        assert [game.faults for game in results.games()] == [[]] * results.plan.games
    subprocess.run([*ARENA, "verify", final], check=True)


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", disk], capture_output=True
    ).returncode:
        pytest.skip("only root can mount a small disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_uploads_that_unpack_to_more_than_a_small_disk_leave_it_as_it_was(site, small_disk, tmp_path):
    site.home, site.environment = small_disk / "site", {"ARENA_CACHE": str(small_disk / "cache")}
    site.start("--roster", write_roster(tmp_path))
    token = site.add_teams("Ada")[0]["token"]
    for number in range(3):
        checked = site.enter(token, zipped({"bot.py": bidder(number), "data": bytes(50 << 20)}), "bot.zip")
        assert checked["status"] == "rejected" and "quota" in checked["log"]
    assert shutil.disk_usage(small_disk).free > 20 << 20
    assert site.enter(token, bidder())["status"] == "active"


def test_a_full_disk_refuses_uploads_and_loses_nothing(site, small_disk, tmp_path):
    site.home, site.environment = small_disk / "site", {"ARENA_CACHE": str(small_disk / "cache")}
    site.start("--roster", write_roster(tmp_path))
    token = site.add_teams("Ada")[0]["token"]
    uploads = {site.enter(token, bidder())["id"]: bidder()}
    site.plays_on()
    seen = site.matches()
    uploads[site.upload(token, bidder(1)).json["id"]] = bidder(1)
    with suppress(OSError):
        (small_disk / "ballast").write_bytes(bytes(32 << 20))

    for size in (1 << 10, 1 << 20):  # held in memory, and spooled to the disk
        refused = site.upload(token, bidder(2) + b"#" * size)
        assert refused.status == 503 and "Nothing was stored" in refused.json["error"]
    wait_until(lambda: "job 1:" in site.said())
    assert site.get("/").status == 200
    (small_disk / "ballast").unlink()
    uploads[site.upload(token, bidder(3)).json["id"]] = bidder(3)
    assert_whole(site, token, uploads, seen)
