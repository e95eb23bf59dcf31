import os

import pytest
from hypothesis import settings

from tests.commands import run_arena
from tests.contest import Contest

pytest_plugins = ["tests.classroom.small_class"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure(config):
    """All tests share one cache, and leave the user's alone. It is kept: its files are named by content."""
    os.environ.setdefault("ARENA_CACHE", str(config.rootpath / ".test-cache"))
    os.environ["ARENA_DATA"] = str(config.rootpath / ".test-cache/no-data")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a clock."""
    return min(os.cpu_count() + 1, 8)


@pytest.fixture
def arena(tmp_path):
    """Run the real command in the test's folder, and check its exit status unless that is None."""

    def run(*arguments, status=0, cwd=tmp_path, **options):
        done = run_arena(*arguments, cwd=cwd, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def contest(tmp_path):
    return Contest(tmp_path)


def pytest_make_parametrize_id(val, argname):
    """An archive holds the time of its making, and parallel workers must agree on each test's name."""
    return argname if isinstance(val, bytes) else None
