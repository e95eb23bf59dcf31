import json
import os
import pty
import select
import subprocess
import sys

import pytest

from arena.store.reader import Results
from tests.classroom.small_class import CLUMSY, write_bot
from tests.contest import ARENA, table
from tests.packaging import package_sources


def game_with(folder, *kinds):
    with Results(folder / "out") as results:
        return next(game for game in results.games() if set(kinds) <= {fault.kind for fault in game.faults})


def test_the_same_bot_gives_the_same_answers_with_the_parameters_that_it_had(run):
    done = run("replay", "out", 4, "--as", "steady", "--into", "steady")
    assert "No difference" in done.stdout and "level=3" in done.stderr


def test_faults_and_restarts_come_again_as_they_were(run, small_class):
    game = game_with(small_class, "illegal", "crash")
    shown = run("replay", "out", game.game, "--as", CLUMSY, "--into", "clumsy").stdout
    assert "It repeats its fault in round" in shown and "No difference" in shown


def test_the_first_difference_is_shown_and_its_input_can_be_saved(run, small_class, tmp_path):
    changed = write_bot(tmp_path / "changed", 'answer = 77 if verb == "bid" and fields[5] == "7" else answer')
    arguments = ("replay", "out", 0, "--as", "steady", "--into", changed)
    found = json.loads(run(*arguments, "--format", "json", "--save", tmp_path / "in", status=1).stdout)
    with Results(small_class / "out") as results:
        record = results.game(0)
    stored = record.rounds[0].auctions[2].bids(3)[record.seats.index("steady")]
    first = found["differences"][0]
    assert (first["round"], first["auction"], first["stored"], first["now"]) == (1, 3, str(stored), "77")
    with (tmp_path / "in").open() as saved:
        again = subprocess.run(
            [sys.executable, changed / "bot.py"], stdin=saved, capture_output=True, text=True
        )
    assert f"bid {first['request'].split()[1]} 77\n" in again.stdout


def test_a_new_crash_is_a_difference_and_shows_its_output(run, tmp_path):
    broken = write_bot(tmp_path / "broken", '1 / (verb != "word")')
    shown = run("replay", "out", 0, "--as", "steady", "--into", broken, status=1)
    assert "The first difference is in round 1, the word" in shown.stdout
    assert "no reply (crash: exited with status 1)" in shown.stdout and "ZeroDivisionError" in shown.stdout


@pytest.mark.slow
def test_a_bot_with_memory_is_told_the_earlier_games_of_its_process(arena, contest):
    bot = write_bot(
        contest.folder / "counting", "level += 1; answer = level % 11 if verb == 'bid' else answer"
    )
    contest.write({"path": "counting"}, "random", tables=[table(games=6, duplicate=True)]).run()
    arena("pack", "out")
    for games in ("out", "packs/counting.zip"):
        done = arena("replay", games, 5, "--as", "counting", "--into", bot)
        assert "First the 2 games" in done.stderr and "No difference" in done.stdout
    arena("replay", "out", 5, "--as", "counting", "--into", bot, "--alone", status=1)


@pytest.mark.parametrize(
    ("command", "said"), [("python3 -c exit(4)", "exited with status 4"), ("./bot.py", "cannot run ./bot.py")]
)
def test_a_bot_that_cannot_start_is_an_error_under_debug_too(run, tmp_path, command, said):
    bot = write_bot(tmp_path / "dead")
    (bot / "bot.yml").write_text(f"run: {json.dumps(command.split())}")
    done = run("replay", "out", 0, "--as", "steady", "--into", bot, "--debug", status=2)
    assert f"failed to start: {said}" in done.stderr and done.stdout == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--roster", "arena.yml", "--debug"],
    ],
)
def test_a_bot_gets_its_packages_as_it_did_in_the_contest(arena, contest, monkeypatch, options):
    bot = write_bot(contest.folder / "needy", "import greeting")
    (bot / "bot.yml").write_text("run: python3 bot.py")
    with package_sources.serving(contest.folder / "served") as (address, _):
        package_sources.for_pip(contest.folder / "served")
        for name in [name for name in os.environ if name.upper().startswith("PIP_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_INDEX_URL", f"{address}/pip")
        (bot / "requirements.txt").write_text("greeting==1.0\n")
        contest.write({"path": "needy"}, "random", build_network=True).run()
        assert "No difference" in arena("replay", "out", 0, "--as", "needy", "--into", bot, *options).stdout


@pytest.mark.slow
def test_under_debug_a_breakpoint_stops_at_the_terminal(small_class, tmp_path):
    bot = write_bot(tmp_path / "stopping", 'verb == "word" and breakpoint()')
    pid, terminal = pty.fork()
    if not pid:
        os.chdir(small_class)
        os.execv(ARENA[0], [*ARENA, "replay", "out", "3", "--as", "steady", "--into", str(bot), "--debug"])
    screen, typed = b"", [b"p name * 2\n"]
    while b"No difference" not in screen and select.select([terminal], [], [], 120)[0]:
        screen += os.read(terminal, 4096)
        if screen.endswith(b"(Pdb) "):
            os.write(terminal, typed.pop() if typed else b"continue\n")
    assert b"'stoppingstopping'" in screen and os.waitpid(pid, 0)[1] == 0
    assert b"First the 1 game" in screen and screen.count(b"(Pdb) ") == 3  # only this game's two words


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["out", 0, "--as", "steady"], "go with --into BOT"),
        (["out", 0, "--into", "steady"], "say which bot with --as: steady, "),
        (["out", 0, "--into", "steady", "--as", "stedy"], "Did you mean `steady`?"),
        (["out", 0, "--into", "steady", "--as", "steady", "--save", "arena.yml"], "was left alone"),
        (["packs/steady.zip", 0, "--into", "steady", "--as", "face-value"], "is the pack of `steady`"),
        (["arena.yml", 0], "neither a folder of results nor a whole pack"),
    ],
)
def test_bad_input_is_refused(run, arguments, said):
    assert said in run("replay", *arguments, status=2).stderr
