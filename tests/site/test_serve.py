"""The commands, against a real server."""

import http.client
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from tests.contest import wait_until
from tests.site.bots import BROKEN, bidder, write_roster, zipped


def test_from_a_roster_to_a_rated_bot(site, arena, tmp_path):
    (tmp_path / "given").mkdir()
    site.start("--roster", write_roster(tmp_path / "given", {"upload_size": "1MB", "rest": "1s"}))
    assert site.get(site.said().split("sign-in link: ")[1].split()[0]).status == 200
    shutil.rmtree(tmp_path / "given")  # the site has its own copy
    (team,) = site.add_teams("Ada")
    assert team["link"].startswith(f"{site.url}/join/")

    (tmp_path / "bot").mkdir()
    (tmp_path / "bot" / "bot.py").write_bytes(bidder())
    pushed = arena("push", "bot", "--site", site.url, env=os.environ | {"ARENA_TOKEN": team["token"]})
    assert "Ada passed" in pushed.stdout and "Version 1 is on the ladder" in pushed.stdout
    wait_until(lambda: site.games_of("Ada"))
    assert {"Ada", "house"} == set(site.games_in(site.matches("Ada")[0]["id"])[0]["seats"])

    assert site.upload(team["token"], b"#" * (20 << 20)).status == 413
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=20)
    connection.request("POST", "/api/submissions", headers={"Content-Length": str(1 << 40)})
    assert connection.getresponse().status == 413  # without waiting for the body
    connection.close()
    assert site.get("/api/ladder", headers={"Host": "elsewhere.invalid"}).status == 400


@pytest.mark.slow
def test_push_says_why_a_bot_was_not_accepted(site, arena, tmp_path):
    site.start("--roster", write_roster(tmp_path, {"uploads_per_day": 1}))
    (team,) = site.add_teams("Ada")
    (tmp_path / "bad.py").write_bytes(BROKEN)

    def push(status, path="bad.py", token=team["token"]):
        done = arena("push", path, "--site", site.url, "--token", token, status=status)
        return done.stdout + done.stderr

    assert "no bot here" in push(1)
    assert "the limit of 1 upload in 24 hours" in push(1)
    assert "token is unknown" in push(2, token="arena_0")
    (tmp_path / "empty" / ".git").mkdir(parents=True)
    assert "empty holds no files" in push(1, path="empty")
    assert "does not exist" in push(2, path="missing")
    assert "another `arena serve`" in arena("serve", site.home, status=2).stderr
    assert "already in use" in arena("serve", "other", "--bind", f"127.0.0.1:{site.port}", status=2).stderr
    site.stop()
    assert "cannot reach" in push(2)


def test_push_does_not_follow_a_redirect_with_its_token():
    from arena.errors import ArenaError
    from arena.site.push import Client

    class Moved(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(301)
            self.send_header("Location", f"{address}/new/api/submissions")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Moved) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.handle_request).start()
        with pytest.raises(ArenaError, match=f"has moved. Use --site {address}/new$"):
            Client(address, "token").upload("bot.py", b"1")


def test_a_site_needs_no_house_bot_for_a_table_of_all(world, tmp_path):
    from arena.site.ladder.house import take_up
    from arena.site.roster import read_roster

    take_up(read_roster(write_roster(tmp_path, bots=[], tournaments=[])).roster, "")
    assert not any(row["house"] for row in world.client().get("/api/ladder").json()["rows"])


def test_under_auto_teams_bots_play_only_in_a_sandbox(world):
    from arena.site.roster import final_draft, site_roster

    assert site_roster().sandbox == final_draft().roster.sandbox == "required"


@pytest.mark.parametrize("landlock", [False, True])
def test_it_does_not_start_without_a_sandbox_for_bots_and_builds(landlock, monkeypatch, tmp_path):
    from arena.errors import ArenaError
    from arena.process.sandbox import choose
    from arena.site.home import Home
    from arena.site.serving import serve

    monkeypatch.setattr(choose, "_works", lambda sandbox: landlock and not sandbox.confines_builds)
    with pytest.raises(ArenaError, match="strangers' code"):
        serve(Home(tmp_path / "site"), write_roster(tmp_path), "127.0.0.1", 0, 1, None)
    assert not (tmp_path / "site").exists()


SPY = """
import os, socket
for path in {paths!r}:
    try:
        print("READ", path, os.listdir(path) if os.path.isdir(path) else open(path, "rb").read(9))
    except OSError:
        print("denied", path)
try:
    socket.create_connection(("127.0.0.1", {port}), 5)
    print("READ the site's port")
except OSError:
    print("denied port")
"""


@pytest.mark.slow
def test_neither_a_build_nor_a_bot_sees_the_sites_folder(site, tmp_path):
    site.start("--roster", write_roster(tmp_path))
    (team,) = site.add_teams("Spy")
    names = ("secret-key", "site.sqlite", "uploads", "roster/arena.yml")
    spy = SPY.format(paths=[str(site.home / name) for name in names], port=site.port)
    tell = "out, sys.stdout = sys.stdout, sys.stderr; import spy; print(*open('built')); sys.stdout = out"
    files = {
        "bot.yml": "build: python3 spy.py > built\nrun: python3 bot.py",
        "spy.py": spy,
        "bot.py": bidder(prelude=tell),
    }
    assert site.enter(team["token"], zipped(files), "spy.zip")["status"] == "active"
    match = wait_until(lambda: site.matches("Spy"))[0]
    log = site.get(f"/api/matches/{match['id']}/log", team["token"]).body.decode()
    assert "READ" not in log and log.count("denied") == 2 * 2 * (len(names) + 1)


@pytest.mark.slow
def test_a_new_roster_changes_what_it_may(site, arena, tmp_path):
    site.start("--roster", write_roster(tmp_path))
    (team,) = site.add_teams("Ada")
    site.enter(team["token"], bidder())
    site.stop()
    for changes, cause in (
        ({"wordlist": "standard"}, "another word list"),
        ({"bonus": 10}, "other rules"),
        ({"game": "crossword", "tournaments": [], "bots": []}, "plays the auction game"),
        ({"site": {"database": "postgresql:///none"}}, "keeps its data in SQLite"),
        ({"site": {"deadline": "2027-03-01 17:00"}}, "arena.yml:"),
        ({"bots": [{"name": "ADA", "builtin": "random"}]}, "a team is called `ADA`"),
    ):
        refused = arena(
            "serve",
            site.home,
            "--roster",
            write_roster(tmp_path, **changes),
            "--bind",
            "127.0.0.1:0",
            status=2,
        )
        assert cause in refused.stderr
    site.start(
        "--roster", write_roster(tmp_path, {"deadline": "2001-07-01 17:00 Europe/London"}, bots=["random"])
    )
    assert {row["team"] for row in site.ladder()["rows"]} == {"Ada", "random"}
    assert site.upload(team["token"], bidder()).json == {
        "error": "the deadline passed on 1 Jul 2001, 17:00 BST."
    }


@pytest.mark.slow
def test_it_stops_quietly_at_any_moment_of_its_start(site, tmp_path):
    for step in range(8):
        site.start("--roster", write_roster(tmp_path))
        time.sleep(step * 0.03)
        (os.killpg if step % 2 else os.kill)(site.process.pid, signal.SIGINT if step % 2 else signal.SIGTERM)
        assert site.process.wait(60) == 130 and "Traceback" not in site.said(), site.said()


@pytest.mark.slow
def test_a_backup_of_a_running_site_serves(site, database, arena, tmp_path):
    site.start("--roster", write_roster(tmp_path, {"database": database}))
    (team,) = site.add_teams("Ada")
    entered = site.enter(team["token"], bidder())
    site.plays_on()
    before = site.matches()
    arena("site", "backup", site.home, "copy")
    assert "exists" in arena("site", "backup", site.home, "copy", status=2).stderr
    site.stop()
    site.clear_cache()
    if database != "sqlite":
        serve_copy = ("serve", "copy", "--bind", "127.0.0.1:0")
        assert "arena site restore" in arena(*serve_copy, status=2).stderr
        assert not any("postgresql" in path.read_text() for path in (tmp_path / "copy").rglob("*.yml"))
        assert "belongs to the site in" in arena(*serve_copy, "--roster", "arena.yml", status=2).stderr
        assert "has tables already" in arena("site", "restore", "copy", database, status=2).stderr
        subprocess.run(["psql", "-qc", "CREATE DATABASE restored", database], check=True)
        arena("site", "restore", "copy", database.replace("/postgres?", "/restored?"))
    else:
        shutil.rmtree(site.home)
    site.home = tmp_path / "copy"
    site.start()
    assert all(match in site.matches() for match in before)
    assert site.get(f"/api/submissions/{entered['id']}/file", team["token"]).body == bidder()
    site.plays_on()
    site.stop()


@pytest.mark.slow
@pytest.mark.parametrize("database", ["postgresql on a port"], indirect=True)
def test_builds_get_no_network_while_postgresql_has_a_port(database, arena, tmp_path):
    roster = write_roster(tmp_path, {"database": database}, build_network=True)
    refused = arena("serve", "site", "--roster", roster, "--bind", "127.0.0.1:0", status=2)
    assert "could reach the site's PostgreSQL" in refused.stderr and not (tmp_path / "site").exists()


@pytest.mark.slow
@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_build_with_a_network_cannot_reach_postgresqls_socket(database, site, tmp_path):
    site.start("--roster", write_roster(tmp_path, {"database": database}, build_network=True))
    (team,) = site.add_teams("Spy")
    place = f"{database.partition('host=')[2]}/.s.PGSQL.5432"
    files = {
        "bot.yml": "build: python3 spy.py\nrun: python3 bot.py",
        "spy.py": f"import socket; socket.socket(socket.AF_UNIX).connect({place!r})",
        "bot.py": bidder(),
    }
    checked = site.enter(team["token"], zipped(files), "spy.zip")
    assert Path(place).exists() and checked["status"] == "rejected" and "[Errno" in checked["log"]
    site.stop()


@pytest.mark.slow
@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_the_direct_tests_pass_on_postgresql(database):
    files = [
        f"tests/site/test_{name}.py"
        for name in ("access", "accounts", "submissions", "ladder", "deadlines", "final", "invitations")
    ]
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "not slow", *files]
    done = subprocess.run(
        command, env=os.environ | {"ARENA_TEST_DATABASE": database}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
def test_matches_on_a_cluster(site, tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 1, "threads_per_worker": 2}
    with distributed.LocalCluster(**options) as cluster:
        site.start("--roster", write_roster(tmp_path), "--cluster", cluster.scheduler_address, "--jobs", 3)
        (team,) = site.add_teams("Ada")
        site.enter(team["token"], bidder(says="from afar"))
        site.plays_on(20)
        assert any(prefix.startswith("collect") for prefix in cluster.scheduler.task_prefixes)
        for match in site.matches():
            assert [game["faults"] for game in site.games_in(match["id"])] == [[]] * match["games"]
            assert site.get(f"/api/matches/{match['id']}/log", team["token"]).body.count(b"from afar") == 2
        site.stop()


@pytest.mark.slow
def test_teams_that_upload_at_once_all_pass_and_play_without_a_fault(site, tmp_path):
    site.start("--roster", write_roster(tmp_path))
    tokens = [team["token"] for team in site.add_teams("Ada", "Bea", "Cy", "Di")]
    numbers = [site.upload(token, bidder()).json["id"] for token in tokens]
    assert [site.checked(*pair)["status"] for pair in zip(tokens, numbers, strict=True)] == ["active"] * 4
    site.plays_on()
    assert not any(game["faults"] for match in site.matches() for game in site.games_in(match["id"]))
