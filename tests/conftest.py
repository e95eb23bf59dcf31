import os
import subprocess
import sys
import tempfile

import pytest
from hypothesis import settings

from tests.contest import Contest

pytest_plugins = ["tests.classroom.small_class"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure(config):
    """Tests share one cache, and leave the user's alone. Set ARENA_CACHE to keep it between runs.

    A fixture would come too late: compiled code chooses its folder on import.
    """
    cache = tempfile.TemporaryDirectory(prefix="arena-tests-")
    config.add_cleanup(cache.cleanup)
    os.environ.setdefault("ARENA_CACHE", cache.name)


@pytest.fixture
def arena(tmp_path):
    """Run the real command in the test's folder, and check its exit status unless that is None."""

    def run(*arguments, status=0, cwd=tmp_path, timeout=300, **options):
        command = [sys.executable, "-m", "arena", *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=timeout, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def contest(tmp_path):
    return Contest(tmp_path)
