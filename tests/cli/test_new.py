import os
import shlex

import pytest

from arena.games import all_games, game_named
from arena.packaging.locate import bot_at, locate_bot
from arena.packaging.snapshot import take_snapshot
from arena.packaging.starters import copy_starter
from arena.paths import shipped
from tests.cli.in_process import command_line


@pytest.fixture
def here(tmp_path, monkeypatch, capsys):
    return command_line(tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize(
    ("game", "language"), [(g, language) for g in all_games() for language in g.starters.files]
)
def test_a_copy_has_the_starters_files_and_commands_under_its_own_name(tmp_path, game, language):
    starter = shipped(game.starters.folder) / language
    copy_starter(game, language, tmp_path, "mine")
    copy, original = bot_at(tmp_path), bot_at(starter)
    assert (copy.name, copy.game, copy.build, copy.run) == ("mine", game.name, original.build, original.run)
    assert {file.name for file in tmp_path.iterdir()} == take_snapshot(original, ()).files.keys()


@pytest.mark.parametrize("name", ["my bot", "no", "null", "007", "a: #b", "Zoë 🎲", "random", "-x", "~x"])
def test_the_printed_command_finds_the_bot_by_any_name(here, tmp_path, name):
    printed = here("new", "--", name).stdout
    _, verb, bot = shlex.split(printed.splitlines()[-2])
    spec = locate_bot(bot, tmp_path, game_named(None))
    assert (verb, spec.name, spec.folder) == ("check", name, tmp_path / name)
    assert not bot.startswith("-")


def test_it_fills_an_existing_folder_but_overwrites_nothing(here, tmp_path):
    (tmp_path / "bot.py").write_text("mine")
    assert "already has bot.py" in here("new", ".", status=2).stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("bot.py", "mine")]
    assert "is a file" in here("new", "bot.py", status=2).stderr
    assert "bot.cpp" in here("new", ".", "--lang", "C++").stdout


def test_an_unknown_language_lists_the_known(here, tmp_path):
    assert "'rust'" in here("new", "x", "--lang", "cobol", status=2).stderr
    assert not (tmp_path / "x").exists()


def test_a_missing_compiler_is_named_at_once(arena, tmp_path):
    done = arena("new", "x", "--lang", "go", env=os.environ | {"PATH": str(tmp_path)})
    assert "`go` is not installed" in done.stderr
    assert (tmp_path / "x/bot.go").exists()
