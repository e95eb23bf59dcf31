"""protocol.md's bot plays in the real arena, and what the page shows is what the arena says."""

import re
import sys

import pytest
import trio

from arena.config.roster_file import load_roster
from arena.games.crossword.game import GAME
from arena.games.crossword.moves import IllegalMove
from arena.games.crossword.rules import judge
from arena.paths import shipped
from arena.run.preparation import prepare_bots
from tests.crossword.contest import contest_in, mock, overhear
from tests.crossword.playing import board_after, common, deal

PAGE = shipped("docs/crossword/protocol.md").read_text()


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def real_transcript(folder):
    documented = {"name": "documented", "run": [sys.executable, "bot.py"]}
    contest_in(
        folder, documented, mock("rival", "best", "exchange", "pass"), move_time="5s", startup_time="10s"
    )
    (folder / "bot.py").write_text(block("python"))
    programs = list(prepare_bots(load_roster(folder)).programs.values())
    transcript, _ = trio.run(overhear, programs, GAME.new_state({}, common(), deal(0)), deal(0))
    return transcript.replace(str(programs[0].equipment_file), "/path/to/words.txt")


def test_the_transcript_is_real(tmp_path):
    assert re.fullmatch(re.escape(block("text")).replace("…", ".+"), real_transcript(tmp_path), re.DOTALL)


def test_the_explanations_are_real():
    rows = re.findall(r"(?m)^\| `(\w+ \w+)` \| (\1 .*) \|$", PAGE)
    assert len(rows) == 2
    for move, explanation in rows:
        with pytest.raises(IllegalMove) as illegal:
            judge(board_after("8H SNOOKER"), move, "AHOQSTU", common().words)
        assert str(illegal.value) == explanation
