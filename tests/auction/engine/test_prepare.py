import filecmp
import os
import shutil
import subprocess
import sys

import pytest

from arena.engines.prepare import is_sound
from arena.errors import ArenaError
from arena.games.auction.engine.prepare import prepare_leaves
from arena.games.auction.engine.table_file import Stakes, leaves_path
from arena.games.words.house_rules import HouseRules
from arena.games.words.lexicon import Lexicon
from arena.games.words.tiles import COUNTS, VALUES


def test_the_table_is_named_by_the_words_the_tiles_and_the_bonus(lexicon, leaves, capsys):
    usual = Stakes.of(COUNTS, VALUES, 50)
    path = prepare_leaves(Lexicon("renamed", lexicon.words, HouseRules(start_points=5)))
    assert (path, capsys.readouterr().err) == (leaves_path(lexicon.digest, usual), "")
    assert leaves_path(Lexicon("standard", lexicon.words - {"QI"}).digest, usual) != path
    for other in (COUNTS | {"Q": 2}, VALUES, 50), (COUNTS, VALUES | {"Q": 2}, 50), (COUNTS, VALUES, 51):
        assert leaves_path(lexicon.digest, Stakes.of(*other)) != path


@pytest.mark.slow
def test_two_builders_mend_one_flipped_byte_with_one_build(lexicon, tmp_path):
    good = prepare_leaves(lexicon)
    damaged = tmp_path / "engine" / good.name
    damaged.parent.mkdir()
    shutil.copy(good, damaged)
    with damaged.open("r+b") as file:
        file.seek(50_000_000)
        byte = file.read(1)[0]
        file.seek(50_000_000)
        file.write(bytes([byte ^ 1]))
    command = [sys.executable, "-m", "arena", "leaves", "QU"]
    options = {"env": os.environ | {"ARENA_CACHE": str(tmp_path)}, "stdout": -1, "stderr": -1, "text": True}
    with subprocess.Popen(command, **options) as first, subprocess.Popen(command, **options) as second:
        outputs, messages = zip(first.communicate(), second.communicate(), strict=True)
    assert "".join(messages).count("Building superleaves") == 1, messages
    assert outputs[0] == outputs[1] != ""
    assert filecmp.cmp(good, damaged, shallow=False)
    assert not list(damaged.parent.glob("*.draft"))
    damaged.unlink()


@pytest.mark.parametrize("length", [0, 5, 100, 100_000])
def test_a_cut_file_is_not_trusted(lexicon, tmp_path, length):
    with prepare_leaves(lexicon).open("rb") as file:
        (tmp_path / "cut").write_bytes(file.read(length))
    assert not is_sound(tmp_path / "cut")


def test_a_cache_that_cannot_be_written_is_named(lexicon, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "file"))
    with pytest.raises(ArenaError, match=r"cannot write the engine's files to .*file/engine.*ARENA_CACHE"):
        prepare_leaves(lexicon)
