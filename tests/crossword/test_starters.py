"""Every starter is built, checked and played in the real sandbox."""

import json
import os
import re
import runpy
import shutil
import sys
from dataclasses import replace
from itertools import combinations_with_replacement
from string import ascii_uppercase

import pytest
import trio

from arena.check import check_bot
from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.games.crossword.bots.catalog import STARTERS
from arena.games.crossword.game import GAME
from arena.games.crossword.moves import PASS
from arena.games.crossword.play_style import starters_worth
from arena.games.crossword.search import best_play
from arena.games.crossword.state import GameState
from arena.games.words.house_rules import HouseRules
from arena.games.words.shipped_rules import BOARDS, TILE_SETS
from arena.packaging.installed import check_programs
from arena.packaging.locate import bot_at
from arena.paths import shipped
from arena.players import crossword as library
from arena.process.limits import Limits
from arena.report.checklist import render_checkup
from arena.run.preparation import prepare_bots
from arena.store.reader import Results
from tests.crossword.contest import overhear
from tests.crossword.playing import ODD_BOARD, common, deal, record_of, respelled

EXAMPLES = shipped(STARTERS.folder)


def patient(spec):
    """Far longer than any of them needs, so that a busy machine changes no result."""
    return replace(spec, limits=Limits(move_time=10, startup_time=60))


def starter(language):
    spec = bot_at(EXAMPLES / language)
    try:
        check_programs(spec)
    except ArenaError as missing:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(str(missing))
    return patient(spec)


@pytest.mark.parametrize(
    "language",
    [name if name == "python" else pytest.param(name, marks=pytest.mark.slow) for name in STARTERS.files],
)
def test_a_starter_passes_the_check_without_a_warning(language):
    checkup = check_bot(starter(language), Roster(GAME, (), common()))
    assert {finding.verdict for finding in checkup.findings} == {"passed"}, render_checkup(checkup)
    assert "a restart in mid-game" in [finding.title for finding in checkup.findings]


@pytest.mark.slow
def test_the_starters_play_a_league_and_score_as_the_referee_does(arena, tmp_path):
    for language in STARTERS.files:
        starter(language)
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    roster = tmp_path / "languages.yml"
    short = roster.read_text().replace("games: 210", "games: 21\n    duplicate: false")
    roster.write_text(f"seed: 1\nmove_time: 10s\nstartup_time: 60s\nwordlist: common\n{short}")
    (table,) = json.loads(arena("run", roster, "--out", "out", "--format", "json").stdout)["tables"]
    assert [(row["games"], row["faults"]) for row in table["rows"]] == [(6, 0)] * 7
    assert table["rows"][-1]["bot"] == "random"
    arena("verify", "out")

    # With an empty bag and no blank, a starter wants the highest score, so it must have found and scored it.
    with Results(tmp_path / "out") as results:
        records = list(results.games())
    compared = set()
    for record in records:
        for number, (seat, rack, move) in enumerate(record.turns):
            board = record.board(number)
            if record.seats[seat] != "random" and sum(map(str.isalpha, str(board))) >= 86 and "?" not in rack:
                assert move.score == (best_play(common(), board, rack) or PASS).score
                compared.add(record.seats[seat])
    assert compared >= set(STARTERS.files)


OTHER_RULES = {
    "spanish on the super board": HouseRules(replace(TILE_SETS["spanish"], blanks=4), BOARDS["super"], 30),
    "polish on an odd board": HouseRules(replace(TILE_SETS["polish"], blanks=0), ODD_BOARD, 0),
}


@pytest.mark.slow
@pytest.mark.parametrize("rules", OTHER_RULES)
@pytest.mark.parametrize("language", STARTERS.files)
def test_a_starter_passes_the_check_under_other_rules(language, rules):
    checkup = check_bot(starter(language), Roster(GAME, (), respelled(OTHER_RULES[rules], 3)))
    verdicts = {finding.title: finding.verdict for finding in checkup.findings}
    assert verdicts["tiles beyond A to Z"] == "passed"
    assert set(verdicts.values()) <= {"passed", "skipped"}, render_checkup(checkup)


@pytest.mark.slow
@pytest.mark.parametrize("language", STARTERS.files)
def test_a_starter_scores_as_the_referee_does_under_other_rules(language):
    """Told that the bag is empty, it wants the highest score."""
    lexicon = respelled(HouseRules(TILE_SETS["catalan"], ODD_BOARD, 7), 3)
    roster = Roster(GAME, (starter(language),), lexicon)
    (program,) = prepare_bots(roster).programs.values()
    for number in range(3):
        state = GameState(lexicon, deal(number))
        state.observation = lambda seat, told=state.observation: re.sub(r"\d+ (\d)$", r"0 \1", told(seat))
        trio.run(overhear, [program, program], state, deal(number))
        record = record_of(state)
        for before, (_, rack, move) in enumerate(record.turns):
            if "?" not in rack:
                assert move.score == (best_play(lexicon, record.board(before), rack) or PASS).score
        assert sum(record.totals) > 100


def test_every_example_is_a_starter():
    assert {folder.name for folder in EXAMPLES.iterdir() if folder.is_dir()} == set(STARTERS.files)


def test_the_audit_knows_what_a_leave_is_worth_to_the_starter(monkeypatch):
    monkeypatch.setitem(sys.modules, "crossword", library)
    worth = runpy.run_path(EXAMPLES / "python/bot.py")["worth"]
    leaves = [*map("".join, combinations_with_replacement("?" + ascii_uppercase, 3))]
    assert [*map(starters_worth, leaves)] == [*map(worth, leaves)]
