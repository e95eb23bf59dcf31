import os
import pty
import re
import signal
import subprocess
import sys

import pytest

from arena.config.named_bots import distinct
from arena.games.auction.draw import Draw
from arena.model.luck import Deal

SHAKY = """\
from player import Player

class Bot(Player):
    def bid(self, state, letter):
        print("I hold", state.rack)
        assert state.auctions_left != 3, f"lost my nerve with {state.rack}"
        return 0

Bot().run()
"""
SHORT = ("--seed", 7, "--rounds", 1, "--hidden", 5)
DEALT = Draw(Deal(7, "play", 5, 0)).letters(1, 14)
MINE, THEIRS = "".join(sorted(DEALT[:5])), "".join(sorted(DEALT[5:10]))


@pytest.fixture
def shaky(tmp_path):
    (tmp_path / "shaky.py").write_text(SHAKY)
    return "shaky.py"


def test_the_printed_seed_repeats_the_game(arena):
    players = ("random", "random", "face-value", "--rounds", 2)
    first = arena("play", *players).stdout
    assert arena("play", *players, "--seed", re.match(r"Seed (\d+)", first)[1]).stdout == first
    assert "Seats: 0 random-1, 1 random-2, 2 face-value" in first
    assert len(re.findall(r"(?m)^ ?\d+  [A-Z] ", first)) == 2 * 3 * 4


def test_a_transcript_piped_into_the_bot_gives_the_same_replies(arena, tmp_path):
    arena("new", "mine")
    arena("play", "random", "mine", "--rounds", 2, "--transcript", "lines")
    lines = (tmp_path / "lines/1-mine.in").read_bytes()
    again = subprocess.run(
        [sys.executable, "bot.py"], cwd=tmp_path / "mine", input=lines, capture_output=True
    )
    assert again.stdout == (tmp_path / "lines/1-mine.out").read_bytes()
    assert again.stdout.count(b"word ") == 2
    assert lines.startswith(b"hello 1\n")
    assert lines.endswith(b"over\nquit\n")


def test_a_crash_is_shown_with_its_output_and_each_process_has_its_transcript(arena, tmp_path, shaky):
    shown = arena("play", shaky, "face-value", *SHORT, "--transcript", "lines").stdout
    assert "! shaky, crash: exited with status 1" in shown
    assert "shaky | AssertionError: lost my nerve" in shown
    assert shown.endswith(" wins.\n")
    first, second = ((tmp_path / "lines" / name).read_text() for name in ("0-shaky.in", "0-shaky.2.in"))
    assert first.endswith(" 3\n")
    assert second.startswith("hello 1\n")
    assert "lost my nerve" in (tmp_path / "lines/0-shaky.err").read_text()

    arena("play", shaky, "face-value", "--hidden", 7, "--rounds", 1, "--transcript", "lines")
    assert sorted(file.name for file in tmp_path.glob("lines/0-*")) == ["0-shaky.in", "0-shaky.out"]


def test_what_a_bot_prints_is_shown_on_request(arena, shaky):
    quiet, loud = (arena("play", shaky, "face-value", *SHORT, *flag).stdout for flag in ((), ("--logs",)))
    assert loud.count("shaky | I hold") == 4 > quiet.count("shaky | I hold")


def test_a_human_is_asked_until_the_answer_is_legal_and_sees_no_concealed_letters(arena, shaky):
    typed = ["2.5", "101", "²", "9", " 8 ", "qqq", MINE, ""]
    shown = arena("play", "human", shaky, *SHORT, input="\n".join(typed) + "\n").stdout
    assert shown.count("A bid is a whole number from 0 to 100.") == 3
    assert re.findall(r"(?m)^ \d  [A-Z] +(\S+)", shown) == ["9", "8", "-", "-"]
    assert "QQQ is not in your rack." in shown
    assert f"{MINE} is not on the list." in shown
    assert f"Concealed: human {MINE}, shaky ?????" in shown
    assert "! shaky, crash\n" in shown
    assert THEIRS not in shown
    assert "I hold" not in shown


def test_a_humans_word_scores(arena):
    game = ("play", "human", "random", "--seed", 7, "--rounds", 1, "--hidden", 7)
    best, points = re.search(r"(?m)^human .* (\w+) \(\+(\d+)\)", arena(*game, input="\n").stdout).groups()
    assert f"human {100 + int(points)}" in arena(*game, input=f"{best.lower()}\r\n").stdout


def test_the_end_of_input_ends_a_humans_game(arena):
    assert "input has ended" in arena("play", "human", "random", input="1\n", status=130).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random"], "2 to 14 players, not 1"),
        (["random"] * 15, "2 to 14 players, not 15"),
        (["human", "human"], "only one seat"),
        (["human", "random", "--logs"], "give its secrets away"),
        (["random", "random", "--hidden", "8"], "0<=x<=7"),
        (["random", "sh -c 'echo oops >&2'"], "failed to start: exited with status 0\n    oops"),
    ],
)
def test_bad_input_is_refused_before_play(arena, arguments, message):
    done = arena("play", *arguments, status=2)
    assert message in done.stderr
    assert not done.stdout


def test_names_are_made_distinct():
    assert distinct(["a", "a-1", "a", "b"]) == ["a-2", "a-1", "a-3", "b"]


def test_at_a_terminal_an_answered_question_is_wiped_and_ctrl_c_ends_the_game(tmp_path):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "arena", "play", "human", "random"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=theirs, stdout=theirs, stderr=subprocess.PIPE) as game:
        os.close(theirs)
        shown = b""
        for questions in (1, 2):
            while shown.count(b"Bid [0]: ") < questions:
                shown += os.read(ours, 4096)
            if questions == 1:
                os.write(ours, b"7\n")
        game.send_signal(signal.SIGINT)
        assert game.communicate(timeout=60)[1].strip() == b""
    os.close(ours)
    assert game.returncode == 130
    assert re.search(rb"7\r\n\x1b\[A\x1b\[2K 1  [A-Z] +7 ", shown)
