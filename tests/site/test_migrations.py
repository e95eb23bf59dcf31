import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command

FIRST = Path(__file__).parent / "fixtures" / "version-1"


def test_the_migrations_are_up_with_the_models(world):
    call_command("makemigrations", "site", check=True, dry_run=True, verbosity=0)


@pytest.mark.slow
def test_a_site_from_the_first_version_goes_on(site):
    """Its folder never changes. `seen.json` is what its API answered then."""
    shutil.copytree(FIRST / "site", site.home)
    with closing(sqlite3.connect(site.home / "site.sqlite")) as database:
        database.executescript((FIRST / "database.sql").read_text())
    seen = json.loads((FIRST / "seen.json").read_text())
    site.start()
    assert site.matches()[-len(seen["matches"]) :] == seen["matches"]
    assert site.games_in(seen["matches"][0]["id"]) == seen["games"]
    assert site.get(f"/api/submissions/{seen['submission']['id']}", seen["token"]).json == seen["submission"]
    before = site.games_of("Ada")
    site.plays_on()
    assert site.games_of("Ada") > before
