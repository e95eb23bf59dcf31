import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from arena.config.roster_file import load_roster
from arena.submit.entering import Change, enter
from arena.submit.origins import read_origins
from tests.cli.in_process import command_line

ROSTER = """\
# Spring contest
wordlist: common
move_time: 30s
bots:
  - builtin: random  # the house

tournaments: [{hidden: 6, rounds: 1, games: 1}]
"""
BOT = """\
#!/bin/sh
while read -r verb id _; do
  case $verb in
    ready) echo "ready $id" ;;
    bid) echo "bid $id 0" ;;
    word) echo "word $id -" ;;
  esac
done
"""


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "contest").mkdir()
    (tmp_path / "contest/arena.yml").write_text(ROSTER)
    return tmp_path / "contest/arena.yml"


@pytest.fixture
def here(tmp_path, monkeypatch, capsys):
    return command_line(tmp_path, monkeypatch, capsys)


@pytest.fixture
def submit(here, roster):
    return lambda *arguments, **options: here("submit", "--roster", roster, *arguments, **options)


def make_bot(folder, name=None, script=BOT):
    """Without a run bit, as from Windows."""
    folder.mkdir(exist_ok=True)
    (folder / "go.sh").write_text(script)
    (folder / "bot.yml").write_text("run: ./go.sh\n" + (f"name: {name}\n" if name else ""))
    return folder


def state(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def names(roster):
    return [bot.name for bot in load_roster(roster).bots]


def test_the_sound_submissions_of_a_batch_go_in_and_play(here, submit, roster, tmp_path):
    shutil.make_archive(tmp_path / "ann", "zip", tmp_path, make_bot(tmp_path / "homework").name)
    make_bot(tmp_path / "odd", name="'../=no: #'")
    make_bot(tmp_path / "twin", name="ann")
    make_bot(tmp_path / "mute", script="#!/bin/sh\necho oh dear >&2")
    (tmp_path / "007.sh").write_text(BOT)

    done = submit("ann.zip", "mute", "gone.zip", "twin", "odd", "007.sh", status=2)
    assert "oh dear" in done.stdout
    assert "twin: an earlier submission in this batch is also called `ann`" in done.stderr
    assert done.stdout.splitlines()[-4:] == [
        "3 of 6 submissions now in contest/arena.yml.",
        "Left out: mute (failed its check)",
        "Left out: gone.zip (refused)",
        "Left out: twin (refused)",
    ]
    assert names(roster) == ["random", "ann", "../=no: #", "007"]
    assert sorted(path.name for path in roster.parent.glob("bots/*")) == ["007", "ann", "no"]
    kept = [line for line in roster.read_text().splitlines() if "name:" not in line and "path:" not in line]
    assert kept == ROSTER.splitlines()
    assert "007" in here("run", roster).stdout


def test_a_failed_check_changes_nothing(submit, roster, tmp_path):
    before = state(roster.parent)
    submit(make_bot(tmp_path / "ann", script=BOT.replace("$id 0", "$id 2.5")), status=1)
    assert state(roster.parent) == before


def test_a_new_version_needs_replace_and_keeps_the_old_files(submit, roster, tmp_path):
    submit(make_bot(tmp_path / "ann"))
    assert "Unchanged" in submit("ann").stdout
    roster.write_text(roster.read_text().replace("bots/ann\n", "bots/ann\n    ranked: no\n"))

    make_bot(tmp_path / "ann", script=BOT + "# second")
    assert "--replace" in submit("ann", status=2).stderr
    assert "The old version stays in contest/bots/ann." in submit("ann", "--replace").stdout
    _, ann = load_roster(roster).bots
    assert ((ann.folder / "go.sh").read_text(), ann.ranked) == (BOT + "# second", False)
    assert (roster.parent / "bots/ann/go.sh").read_text() == BOT

    before = state(roster.parent)
    submit(make_bot(tmp_path / "ann", script="#!/bin/sh"), "--replace", status=1)
    assert state(roster.parent) == before


def test_a_builtin_is_never_replaced_and_the_organiser_can_choose_names(submit, roster, tmp_path):
    make_bot(tmp_path / "ann", name="random")
    assert "another name" in submit("ann", "--replace", status=2).stderr
    submit("ann", "--name-from-path")
    submit("ann", "--name", "Zoë")
    assert names(roster) == ["random", "ann", "Zoë"]


def test_a_fifteenth_bot_goes_in_with_a_warning(submit, roster, tmp_path):
    roster.write_text(ROSTER.replace("builtin: random", "{builtin: random, copies: 14}"))
    assert "tables are then drawn" in submit(make_bot(tmp_path / "ann")).stderr
    assert "bots/ann" in roster.read_text()


@pytest.mark.slow
def test_submissions_at_the_same_time_are_all_kept(arena, roster, tmp_path):
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(
                partial(arena, "submit", "--roster", roster), [make_bot(tmp_path / name) for name in "abc"]
            )
        )
    assert sorted(names(roster)) == ["a", "b", "c", "random"]
    assert sorted(read_origins(roster)) == ["bots/a", "bots/b", "bots/c"]
    assert sorted(path.name for path in roster.parent.iterdir()) == [
        "arena-origins.json",
        "arena.yml",
        "bots",
    ]


def test_a_full_disk_leaves_the_contest_as_it_was(roster, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = state(roster.parent)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        enter(roster, [Change("ann", None, make_bot(tmp_path / "ann"))])
    assert state(roster.parent) == before


def test_a_new_version_never_replaces_another_team_of_the_same_name(submit, roster, tmp_path):
    submit(make_bot(tmp_path / "golf", name="wizards"))
    submit(make_bot(tmp_path / "hotel", name="wizards", script=BOT + "# hotel"), "--name", "hotel")
    assert "Unchanged: hotel" in submit("hotel", "--replace").stdout

    before = state(roster.parent)
    refusal = submit(make_bot(tmp_path / "hotel", "wizards", BOT + "# 2"), "--replace", status=2).stderr
    assert "a new version of `wizards` (from golf) or of `hotel` (from hotel)" in refusal
    assert state(roster.parent) == before
    assert "Replaced hotel" in submit("hotel", "--replace", "--name", "hotel").stdout
    assert "Replaced wizards" in submit(make_bot(tmp_path / "golf", "wizards", BOT + "#"), "--replace").stdout


def test_an_author_can_try_the_very_file_that_is_handed_in(here, roster, tmp_path):
    shutil.make_archive(tmp_path / "ann", "zip", tmp_path, make_bot(tmp_path / "homework").name)
    shutil.make_archive(tmp_path / "bob", "gztar", make_bot(tmp_path / "homework", name="shy"))
    (tmp_path / "cut.zip").write_bytes((tmp_path / "ann.zip").read_bytes()[:99])
    assert "ann passed" in here("check", "ann.zip", "--roster", roster).stdout
    assert "shy" in here("play", "ann.zip", "bob.tar.gz", "--roster", roster).stdout
    compared = here("compare", "ann.zip", "bob.tar.gz", "--max-games", 2, "--roster", roster, status=1)
    assert "Undecided between ann and shy" in compared.stdout
    assert "cut.zip: it is not a zip or tar archive" in here("check", "cut.zip", status=2).stderr


def test_two_teams_whose_files_have_one_name_are_kept_apart_too(submit, tmp_path):
    def handed_in(folder):
        (tmp_path / folder).mkdir()
        return make_bot(tmp_path / folder / "bot", "any", f"{BOT}# {folder}")

    submit(handed_in("golf"), "--name-from-path")
    submit(handed_in("hotel"), "--name", "hotel")
    assert "or of `hotel`" in submit(handed_in("late"), "--name-from-path", "--replace", status=2).stderr


def test_author_and_organiser_hear_what_was_left_out_or_not_fetched(here, roster, submit, tmp_path):
    (tmp_path / "ann").mkdir()
    (tmp_path / "ann/weights.txt").touch()
    (make_bot(tmp_path / "ann/src") / "requirements.txt").write_text("torch")
    warnings = submit("ann").stderr
    assert "ann: Left out: `weights.txt`" in warnings and "ann: requirements.txt asks for `torch`" in warnings
    assert "For the one here, write ./ann" in here("check", "ann", "--roster", roster).stderr
    (tmp_path / "ann/src/go.sh").chmod(0o755)
    checked = here("check", "./ann", "--roster", roster).stdout
    assert checked.count("warn  its files") == 2 and "asks for `torch`" in checked
