import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command

from arena.site.home import VARIABLE, Home
from tests.contest import wait_until
from tests.site.bots import BROKEN

FIRST = Path(__file__).parent / "fixtures" / "version-1"


def test_the_migrations_are_up_with_the_models(world):
    call_command("makemigrations", "site", check=True, dry_run=True, verbosity=0)


def first_version(site, changes=""):
    """Its folder never changes. `seen.json` is what its API answered then."""
    shutil.copytree(FIRST / "site", site.home)
    with closing(sqlite3.connect(site.home / "site.sqlite")) as database:
        database.executescript((FIRST / "database.sql").read_text() + changes)
    return json.loads((FIRST / "seen.json").read_text())


def moved_to_postgresql(home, address):
    """The same rows, in the first version's tables."""
    import psycopg

    home.create()
    home.copy_roster(home.roster, address)
    django = os.environ | {VARIABLE: str(home.root), "DJANGO_SETTINGS_MODULE": "arena.site.settings"}
    for target in (["auth"], ["site", "0001"]):
        subprocess.run([sys.executable, "-m", "django", "migrate", "-v0", *target], env=django, check=True)
    with closing(sqlite3.connect(home.database)) as old, psycopg.connect(address) as new:
        tables = "SELECT name FROM sqlite_sequence WHERE name LIKE 'site_%' OR name = 'auth_user'"
        for (table,) in old.execute(tables).fetchall():
            for row in (rows := old.execute(f"SELECT * FROM {table}")):
                columns = ", ".join(f'"{each[0]}"' for each in rows.description)
                values = [each if isinstance(each, bytes | None) else str(each) for each in row]
                new.execute(
                    f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(row))})", values
                )
            new.execute(f"SELECT setval('{table}_id_seq', 1000)")
    home.database.unlink()


@pytest.mark.slow
def test_a_site_from_the_first_version_goes_on(site, database):
    seen = first_version(site)
    if database != "sqlite":
        moved_to_postgresql(Home(site.home), database)
    site.start()
    assert site.matches()[-len(seen["matches"]) :] == seen["matches"]
    assert site.games_in(seen["matches"][0]["id"]) == seen["games"]
    assert site.get(f"/api/submissions/{seen['submission']['id']}", seen["token"]).json == seen["submission"]
    before = site.games_of("Ada")
    site.plays_on()
    assert site.games_of("Ada") > before
    assert site.enter(seen["token"], BROKEN)["status"] == "rejected" and site.games_of("Ada")
    site.stop()


@pytest.mark.slow
def test_the_first_versions_accounts_and_its_final_in_play_go_on(site):
    first_version(
        site,
        """
        UPDATE auth_user SET username = 'Admin2', is_superuser = 0 WHERE id = 1;
        UPDATE auth_user SET username = 'ada’s' WHERE id = 2;
        UPDATE site_contest SET final = 'playing', final_number = 1,
            finalists = (SELECT json_group_array(active_id) FROM site_team);
        """,
    )
    site.start()
    wait_until(Home(site.home).final_report.exists, 300)
    with closing(sqlite3.connect(site.home / "site.sqlite")) as database:
        accounts = database.execute("SELECT username, is_superuser FROM auth_user WHERE id < 3").fetchall()
    assert accounts == [("admin2", 1), ("ada's", 0)]
