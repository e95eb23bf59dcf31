"""The site with a game from one file."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
import yaml

from arena.site.home import Home
from tests.contest import wait_until
from tests.own_games.contests import RULES, bot, changed

pytestmark = pytest.mark.slow

ALWAYS_FIRST = (RULES / "bot.py").read_text().replace("sys.argv[1]", '"first"').encode()


def roster(folder, deadline=None, **table):
    shutil.copy(RULES / "bot.py", folder)
    keys = {"game": "nim.py", "move_time": "10s", "startup_time": "60s", "bots": [bot("last")]}
    tournaments = [{"name": "duels", "games": 8, **table}]
    (folder / "arena.yml").write_text(
        yaml.safe_dump(keys | {"tournaments": tournaments, "site": {"deadline": deadline}})
    )
    return folder / "arena.yml"


def ask(site, query):
    with closing(sqlite3.connect(site.home / "site.sqlite")) as database:
        return database.execute(query).fetchall()


def test_a_contest_from_the_rules_to_the_final(site, arena, tmp_path):
    shutil.copy(RULES / "nim.py", tmp_path)
    site.start("--roster", roster(tmp_path))
    token = site.add_teams("Ada")[0]["token"]
    assert b"<strong>last stone</strong>" in site.get("/rules").body
    assert site.enter(token, ALWAYS_FIRST)["status"] == "active"
    site.plays_on(16)
    assert ask(site, "SELECT met FROM site_pair") == [(2,)]  # one game from each seat, however often
    assert site.get(f"/matches/{site.matches()[0]['id']}/games/0").status == 200
    assert site.enter(token, site.get("/rules/starters/python.zip").body, "mybot.zip")["status"] == "active"

    site.stop()
    site.start("--roster", roster(tmp_path, "2020-01-01 00:00 UTC", opening=2))
    site.plays_on()
    assert json.loads(ask(site, 'SELECT "table" FROM site_match ORDER BY id')[-1][0])["opening"] == 2
    site.begin_final()
    wait_until(Home(site.home).final_report.exists, 300)
    arena("verify", site.home / "final", "--game", "nim.py")


def test_a_fault_of_the_game_blames_no_team_and_stays_in_the_organisers_sight(site, tmp_path):
    changed(tmp_path, "nim", "return [int(seat != self.turn) for seat in (0, 1)]", "return 1 / 0")
    site.start("--roster", roster(tmp_path))
    token = site.add_teams("Ada")[0]["token"]
    number = site.upload(token, ALWAYS_FIRST).json["id"]
    wait_until(lambda: ask(site, "SELECT 1 FROM site_version WHERE not_before"), 300)
    assert site.get(f"/api/submissions/{number}", token).json["status"] in ("queued", "checking")
    assert ask(site, "SELECT 1 FROM site_duty WHERE problem LIKE '%nim.py%own code%'")
