"""The libraries in arena/players may change from release to release. A bot's own files may not."""

import shutil
from pathlib import Path

import pytest

from arena.config.roster_file import load_roster
from arena.errors import ArenaError
from arena.packaging import snapshot
from arena.packaging.snapshot import stored_copy, take_snapshot
from arena.packaging.starters import LIBRARIES, python_libraries
from arena.run.tournament import Options, run_tournament
from arena.store.reader import Results
from tests.packaging.projects import bot_in, says, write

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    def change_the_libraries():
        later = {name: (LIBRARIES / name).read_text() + "\nLATER = 'yes'\n" for name in python_libraries()}
        monkeypatch.setattr(snapshot, "LIBRARIES", write(tmp_path / "later", later))

    return change_the_libraries


@pytest.mark.parametrize("library", sorted(python_libraries()))
def test_a_script_gets_the_new_library_and_is_the_same_bot(tmp_path, upgrade, library):
    script = f"import {Path(library).stem} as library; print(getattr(library, 'LATER', 'no'))"
    spec = bot_in(write(tmp_path, {"shy.py": script}) / "shy.py")
    before = take_snapshot(spec, ())
    assert says(spec) == "no"
    upgrade()
    after = take_snapshot(spec, ())
    assert (after.files, after.identity, says(spec)) == (before.files, before.identity, "yes")
    assert stored_copy(None, after.files)


@pytest.mark.parametrize(
    ("results", "library"), [("released-contest/out", "player"), ("format-2", "crossword")]
)
def test_a_library_is_listed_as_the_released_runs_list_it(tmp_path, upgrade, results, library):
    upgrade()
    listed = take_snapshot(bot_in(write(tmp_path / "shy", {"bot.py": f"import {library}"})), ()).files
    with Results(shutil.copytree(FIXTURES / results, tmp_path / "out")) as stored:
        hashes = {bot.source.get("files", {}).get(f"{library}.py") for bot in stored.plan.bots}
    assert hashes - {None} == {listed[f"{library}.py"]}


def test_a_released_run_resumes_unless_the_author_has_changed_the_library(tmp_path, upgrade):
    contest = shutil.copytree(FIXTURES / "released-contest", tmp_path / "contest")
    roster = contest / "arena.yml"
    roster.write_text(roster.read_text().replace("rounds: 1, games: 4", "rounds: 1, games: 6"))
    upgrade()
    run_tournament(load_roster(contest), Options(contest / "out"))
    with Results(contest / "out") as results:
        assert results.plan.games == 10
    shutil.copy(tmp_path / "later/player.py", contest / "bots")
    with pytest.raises(ArenaError, match=r"its code has changed \(player.py\)"):
        run_tournament(load_roster(contest), Options(contest / "out"))
