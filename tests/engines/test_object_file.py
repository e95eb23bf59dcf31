import os
import platform
import shutil
import subprocess
import sys

import pytest

from arena.engines.native.object_file import code_path, prepare_code

CODE = """
from arena.engines.native import entry
from arena.engines.native.lanes import lanes, largest
from arena.engines.native import constants
from ctypes import c_uint8
from helpers import doubled
from rules import BONUS

TABLE = constants(c_uint8, list(range(32)))

@entry
def score(start: int) -> int:
    return doubled(largest(lanes(TABLE, start) * start, 0xFFFF, 0)) + BONUS
"""
SCORE = "from small.code import score; print(score(2))"
NAME = "from arena.engines.native.object_file import code_path; print(code_path('small'))"


@pytest.fixture
def python(tmp_path):
    """Runs code in a fresh process, with the package `small` at hand and a cache of its own."""
    (tmp_path / "small").mkdir()
    (tmp_path / "small/code.py").write_text(CODE)
    (tmp_path / "helpers.py").write_text("def doubled(number: int) -> int:\n    return 2 * number\n")
    (tmp_path / "rules.py").write_text("BONUS = 50\n")

    def run(code, *emulator, **variables):
        variables |= {"ARENA_CACHE": "cache", "PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [*emulator, sys.executable, "-c", code]
        return subprocess.run(
            command, env=os.environ | variables, cwd=tmp_path, capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    ("file", "text", "renamed"),
    [
        ("small/code.py", "X = 1", True),
        ("helpers.py", "def doubled(number: int) -> int: return number", True),
        ("rules.py", "BONUS = 35", True),
        ("rules.py", "UNUSED = 35", False),
    ],
)
def test_the_name_follows_all_that_the_code_holds_and_nothing_else(python, tmp_path, file, text, renamed):
    before = python(NAME).stdout
    with (tmp_path / file).open("a") as source:
        source.write(text)
    after = python(NAME).stdout
    assert after.endswith(".o\n")
    assert (after != before) == renamed


@pytest.mark.slow
def test_numbas_settings_do_not_reach_the_cache(python, tmp_path):
    assert python(SCORE).stdout == "118\n"
    (file,) = tmp_path.glob("cache/engine/*.o")
    plain = file.read_bytes()
    file.unlink()
    (tmp_path / ".numba_config.yaml").write_text("disable_jit: 1")
    assert python(SCORE, NUMBA_CPU_NAME="generic", NUMBA_DISABLE_JIT="1").stdout == "118\n"
    assert file.read_bytes() == plain


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="needs QEMU")
def test_an_older_processor_that_shares_the_cache_gets_code_of_its_own(python, tmp_path):
    assert python(SCORE).stdout == "118\n"
    older = python(SCORE, "qemu-x86_64", "-cpu", "Nehalem")
    assert (older.returncode, older.stdout) == (0, "118\n"), older.stderr
    assert len(list(tmp_path.glob("cache/engine/*.o"))) == 2


@pytest.mark.slow
def test_a_damaged_file_is_compiled_again(tmp_path, monkeypatch):
    good = prepare_code("tests.engines.sample").read_bytes()
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path))
    (path := code_path("tests.engines.sample")).parent.mkdir()
    path.write_bytes(good[:100] + bytes([good[100] ^ 1]) + good[101:])
    assert prepare_code("tests.engines.sample").read_bytes() == good


@pytest.mark.slow
def test_a_failed_build_says_why_and_leaves_no_file(python, tmp_path):
    (tmp_path / "helpers.py").write_text("def doubled(number: int) -> int:\n    return len(str(number))\n")
    assert "ArenaError: Compiling" in python(SCORE).stderr
    assert [file.suffix for file in tmp_path.glob("cache/engine/*")] in ([], [".lock"])
