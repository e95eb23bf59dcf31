"""Each scenario catches the mistake that it is named for."""

import shutil

import pytest

from arena.check import check_bot
from arena.config.roster import Roster
from arena.games.crossword.game import GAME
from arena.packaging.locate import bot_at
from arena.paths import shipped
from tests.crossword.playing import common
from tests.crossword.test_starters import patient

BOT = """
from crossword import Player

class Bot(Player):
    def move(self, state):
        best, is_empty = state.board.best_play(state.rack), state.board.rows[7][7] == "."
        return {mistake} or best

Bot().run()
"""
MISTAKES = {
    "an empty board": "is_empty and best and f'1A {best.word}'",
    "blanks": "'??' in state.rack and len(state.turns) < 9 and str(best).upper()",
    "no legal play": "is_empty and not best and '8H'",
    "a short bag": "0 < state.bag < 7 and f'exchange {state.rack[0]}'",
    "the last tiles": "state.rack[6] and None",
}


def checked(folder, mistake):
    (folder / "bot.py").write_text(BOT.format(mistake=mistake))
    (folder / "bot.yml").write_text("game: crossword\nrun: python3 bot.py")
    shutil.copy(shipped("arena/players/crossword.py"), folder)
    return {f.title: f for f in check_bot(patient(bot_at(folder)), Roster(GAME, (), common())).findings}


@pytest.mark.slow
@pytest.mark.parametrize("scenario", MISTAKES)
def test_a_mistake_fails_its_scenario(tmp_path, scenario):
    findings = checked(tmp_path, MISTAKES[scenario])
    assert findings["the first turns"].verdict == "passed"
    assert findings[scenario].verdict == "failed" and findings[scenario].advice


@pytest.mark.slow
def test_a_bot_that_only_passes_is_warned(tmp_path):
    findings = checked(tmp_path, "'pass'")
    assert {title: f.verdict for title, f in findings.items() if f.verdict != "passed"} == {
        "finds plays": "warning"
    }
