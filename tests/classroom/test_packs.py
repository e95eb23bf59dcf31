import json
import shutil
import sqlite3
import unicodedata
import zipfile
import zlib
from contextlib import closing
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.classroom import packs
from arena.classroom.packs import file_names
from arena.model.luck import seed_hash
from arena.store.reader import Results
from tests.classroom.small_class import CLUMSY, SEED


def contents(pack):
    with zipfile.ZipFile(pack) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def everything_in(pack, scratch):
    """With what the database holds compressed."""
    files = contents(pack)
    (scratch / "games.sqlite").write_bytes(files["games.sqlite"])
    with closing(sqlite3.connect(scratch / "games.sqlite")) as database:
        incidents = database.execute("SELECT incidents FROM games WHERE incidents IS NOT NULL").fetchall()
    return b"".join([*files.values(), *(zlib.decompress(row[0]) for row in incidents)])


def test_each_team_gets_its_standing_faults_log_games_review_and_report(small_class):
    assert {pack.name for pack in (small_class / "packs").iterdir()} == {"steady.zip", "_._Zoë_ 1.zip"}
    files = {
        name: data.decode(errors="replace")
        for name, data in contents(small_class / "packs/_._Zoë_ 1.zip").items()
    }
    with Results(small_class / "out") as results:
        own = [game.exported() for game in results.games() if CLUMSY in game.seats]
    assert list(map(json.loads, files["games.jsonl"].splitlines())) == own
    assert files["standing.txt"].startswith(f"{CLUMSY} has rank ") and "of 3 overall" in files["standing.txt"]
    assert "bid private-clumsy is not all digits" in files["faults.txt"]
    assert "last words of clumsy" in files["bot.log"] and "by the engine's count" in files["review.txt"]
    assert files["report.html"].startswith("<!doctype html>")


def test_a_pack_holds_nothing_of_another_team_nor_a_path_nor_the_seed(small_class, tmp_path):
    held = everything_in(small_class / "packs/steady.zip", tmp_path)
    secrets = ["clumsy", str(small_class), "bot.py", str(SEED), seed_hash(SEED)]
    assert (
        b"secret of steady in notes" in held
        and [secret for secret in secrets if secret.encode() in held] == []
    )
    assert b'"level"' not in everything_in(small_class / "packs/_._Zoë_ 1.zip", tmp_path)


def test_its_games_replay_without_the_run_zipped_or_unpacked(arena, small_class, tmp_path):
    pack = shutil.copy(small_class / "packs/steady.zip", tmp_path)
    shutil.unpack_archive(pack, tmp_path / "unpacked")
    assert arena("replay", "unpacked", 4).stdout.startswith("Game 4 (all-in, deal 1)")
    assert "No difference" in arena("replay", pack, 4, "--into", small_class / "steady").stdout
    assert "holds no results.sqlite" in arena("table", "unpacked", status=2).stderr
    with Results(small_class / "out") as results:
        other = next(game.game for game in results.games() if "steady" not in game.seats)
    assert "It holds only those of steady" in arena("replay", pack, other, status=2).stderr


def test_a_file_that_is_not_a_pack_is_never_replaced(arena, small_class, tmp_path):
    shutil.make_archive(tmp_path / "steady", "zip", small_class / "steady")
    before = (tmp_path / "steady.zip").read_bytes()
    assert "is not a pack" in arena("pack", small_class / "out", "--out", ".", status=2).stderr
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


@given(st.lists(st.text(min_size=1, max_size=100) | st.text("aA/_. (2)", min_size=1), unique=True))
def test_any_names_give_safe_and_distinct_files(names):
    files = list(file_names(names).values())
    assert len({unicodedata.normalize("NFD", file).casefold() for file in files}) == len(names)
    assert all(
        len(file.encode()) < 255 and file[0] not in ".- " and not set(file) & set("/\\\0\n:")
        for file in files
    )


@pytest.mark.parametrize(
    ("names", "files"),
    [
        (["a/b", "a_b", "A_B"], ["a_b (3).zip", "a_b.zip", "A_B (2).zip"]),
        (["CON", "チーム 7"], ["_CON.zip", "チーム 7.zip"]),
    ],
)
def test_a_name_that_can_be_a_files_is_kept(names, files):
    assert [file_names(names)[name] for name in names] == files


def test_no_work_in_progress_lies_in_the_folder_that_is_handed_out(small_class, tmp_path, monkeypatch):
    real, seen = packs.write_team_games, []

    def write_and_look(*arguments):
        seen.append({path.name for path in tmp_path.rglob("*")})
        return real(*arguments)

    monkeypatch.setattr(packs, "write_team_games", write_and_look)
    monkeypatch.setattr(packs, "_review", lambda *_: "")
    monkeypatch.setattr(packs, "Report", lambda *_: SimpleNamespace(page=list))
    with Results(small_class / "out") as results:
        list(packs.write_packs(results, tmp_path, "Week 1"))
    assert seen == [set(), {"steady.zip"}]
