"""Django can be set up once a process, so the tests that call it directly share one site.

Each gets a copy of its folder, and a transaction that is rolled back.
"""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from django.conf import settings
from django.db import transaction
from django.test import override_settings

from arena.site.home import Home
from arena.site.roster import keep_copy, read_roster
from arena.site.startup import opened, set_up_django
from tests.site.bots import write_roster
from tests.site.running import RunningSite, lacking

_scratch = tempfile.TemporaryDirectory(prefix="arena-site-")
_home = Home(Path(_scratch.name, "site"))
_home.create()
_options = {"database": os.environ.get("ARENA_TEST_DATABASE", "sqlite"), "registration": "open"}
keep_copy(read_roster(write_roster(Path(_scratch.name), _options)), _home)
set_up_django(_home)
settings.ALLOWED_HOSTS.append("testserver")
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one takes a second
settings.MIDDLEWARE.remove("whitenoise.middleware.WhiteNoiseMiddleware")  # it lists its files for each client
_revisions = count(1_000_000, 1_000_000)


@pytest.fixture(scope="session")
def first_world():
    from arena.packaging.cache_size import clear
    from arena.site.ladder.shelves import shelves
    from tests.site.world import build_world

    with opened(_home):
        yield build_world()
    clear(shelves())


@pytest.fixture
def world(first_world, tmp_path):
    from arena.site.models import Contest

    home = Home(shutil.copytree(_home.root, tmp_path / "home", ignore=shutil.ignore_patterns("site.sqlite*")))
    with override_settings(HOME=home), transaction.atomic():
        Contest.objects.update(revision=next(_revisions))  # pages are cached by it
        yield first_world
        transaction.set_rollback(True)


@pytest.fixture
def options():
    """Changes the `site:` section for a while."""
    return lambda **changes: override_settings(SITE=settings.SITE.model_copy(update=changes))


@pytest.fixture
def site(tmp_path):
    running = RunningSite(tmp_path)
    yield running
    running.stop()
    running.clear_cache()
    assert not running.process or "Traceback" not in running.said(), running.said()


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """A value for the roster's `database`."""
    if request.param == "sqlite":
        yield "sqlite"
    else:
        with _postgresql(on_a_port="port" in request.param) as address:
            yield address


@contextmanager
def _postgresql(on_a_port):
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        lacking("PostgreSQL's server is not installed")
    tools = Path(found).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(prefix="arena-pg-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(tool, *arguments):
            command = [tools / tool, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=arena", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        with socket.create_server(("127.0.0.1", 0)) as free:
            host, port = free.getsockname() if on_a_port else ("", 5432)
        options = f"-k {folder} -p {port} -c listen_addresses={host}"
        run("pg_ctl", "start", "--wait", f"--log={folder}/log", "-o", options)
        try:
            yield f"postgresql://arena@/postgres?port={port}&host={folder}"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
