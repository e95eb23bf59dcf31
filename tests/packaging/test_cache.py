import json
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.errors import MachineError
from arena.packaging.made_once import find, make_once
from arena.packaging.snapshot import stored_copy, take_snapshot
from tests.packaging.projects import bot_in, needs, says, write


@pytest.fixture
def fill(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "cache"))

    def fill(folder):
        fill.calls += 1
        time.sleep(0.02)
        write(folder, {"data/é\n.txt": "kept"})

    fill.calls = 0
    return fill


def test_a_folder_that_several_ask_for_at_once_is_made_once(fill):
    with ThreadPoolExecutor() as pool:
        folders = set(pool.map(lambda _: make_once("builds", "a", fill), range(4)))
    assert (folders, fill.calls) == ({find("builds", "a")}, 1)


@pytest.mark.parametrize("read_only", [True, False])
def test_one_that_has_lost_a_file_is_made_again_unless_its_bot_could_delete_it(fill, read_only):
    file = make_once("builds", "a", fill, read_only=read_only) / "data/é\n.txt"
    file.unlink()
    make_once("builds", "a", fill, read_only=read_only)
    assert file.exists() == read_only


def test_a_cache_that_cannot_be_written_is_the_machines_fault(fill, tmp_path):
    write(tmp_path, {"cache": ""})
    with pytest.raises(MachineError, match="Set ARENA_CACHE"):
        make_once("builds", "a", fill)


def test_the_files_that_played_are_found_in_the_cache_or_else_unchanged_in_their_folder(fill, tmp_path):
    folder = write(tmp_path / "bot", {"bot.py": "import player"})
    snapshot = take_snapshot(bot_in(folder), ())
    assert stored_copy(None, snapshot.files) == snapshot.folder
    shutil.rmtree(tmp_path / "cache")
    assert stored_copy(str(folder), snapshot.files) == folder
    write(folder, {"bot.py": "import player  # changed"})
    assert stored_copy(str(folder), snapshot.files) is None
    assert (stored_copy(str(folder), None), stored_copy(str(tmp_path / "gone"), None)) == (folder, None)


MAKE = """\
import sys
from arena.packaging.made_once import make_once
for key in sys.argv[1:]:
    make_once("builds", key, lambda folder: (folder / "data").write_bytes(b"1" * 1_000_000))
print("made", flush=True)
sys.stdin.read()
"""


def test_the_longest_unused_goes_at_the_cap_but_never_what_a_live_process_holds(
    fill, arena, monkeypatch, tmp_path
):
    def made(*keys):
        subprocess.run([sys.executable, "-c", MAKE, *keys], input=b"", check=True)
        return "".join(sorted(path.parent.name for path in tmp_path.glob("cache/builds/*/data")))

    monkeypatch.setenv("ARENA_CACHE_SIZE", "3.5MB")
    with subprocess.Popen(
        [sys.executable, "-c", MAKE, "a"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as live:
        live.stdout.readline()
        assert made("b", "c", "b") == "abc"
        assert made("d") == "abd"
        assert made("e", "f", "g") == "aefg"
        assert json.loads(arena("cache", "--format", "json").stdout)["kinds"]["builds"] > 4_000_000
        assert "Removed 3 items" in arena("cache", "prune").stdout
        assert made() == "a"


@needs("make", "cc")
def test_a_cache_that_was_moved_still_gives_a_bot_that_starts(tmp_path, monkeypatch):
    files = {
        "src/a.c": '#include <stdio.h>\nint main(void) { puts("hi"); }',
        "Makefile": "out/shy: src/a.c\n\tmkdir out; cc -o $@ $^\n",
    }
    bot = bot_in(write(tmp_path / "team", files))
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "before"))
    assert says(bot) == "hi"
    monkeypatch.setenv("ARENA_CACHE", str((tmp_path / "before").rename(tmp_path / "after")))
    assert says(bot) == "hi"
