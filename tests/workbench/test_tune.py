import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from arena.errors import ArenaError
from arena.workbench.ranges import Range, read_ranges
from arena.workbench.search import search
from arena.workbench.trials import Outcome

# Only at level 6 does it name its words.
BOT = """\
import os
from player import Player

class Bot(Player):
    def bid(self, state, letter):
        return 0

    def word(self, state):
        return state.best_word(state.rack) if os.environ.get("ARENA_PARAM_LEVEL") == "6" else None

Bot().run()
"""
QUICK = ("--field", "face-value", "--hidden", 7, "--rounds", 3, "--games", 48, "--format", "json")


@pytest.mark.slow
def test_it_finds_the_level_confirms_it_and_goes_on_where_it_stopped(arena, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    arguments = ("tune", "bot.py", "--param", "level=5..7", *QUICK, "--out", "kept")
    first = arena(*arguments, "--jobs", 2).stdout
    tuned = json.loads(first)
    assert (tuned["best"], tuned["verdict"], tuned["fresh_deals"]) == ({"level": 6}, "better", 6)
    assert tuned["gain"] == pytest.approx(tuned["lead"] - tuned["default_lead"], abs=1e-5)
    with closing(sqlite3.connect(tmp_path / "kept/tuning.sqlite")) as database, database:
        assert database.execute("SELECT count(*) FROM games").fetchone() == (48,)
        database.execute("DELETE FROM games WHERE deal > 1e8")
    again = arena(*arguments, "--jobs", 1)
    assert again.stdout == first and "Going on: 36 games" in again.stderr
    assert "a search with other bots, settings or seed" in arena(*arguments, "--seed", 1, status=2).stderr


@pytest.mark.slow
def test_a_bot_that_ignores_its_parameter_is_told_so(arena, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    assert "read ARENA_PARAM_LEVL from" in arena("tune", "bot.py", "--param", "levl=5..7", *QUICK).stderr


def noisy(merit, seed, log):
    def play(choices, deals):
        log.extend([(json.dumps(choice), deal) for choice in choices for deal in deals])
        return [
            Outcome(
                [merit(c) + Random(d).gauss(0, 9) + Random(f"{seed}{c}{d}").gauss(0, 3) for d in deals], 0
            )
            for c in choices
        ]

    return play


def test_the_search_comes_near_the_top_of_a_noisy_hill_within_its_games():
    def merit(values):
        return -((values.get("x", 0) - 0.7) ** 2) * 20 - abs(values.get("n", 0) - 12) / 2

    played = []
    ranges = [Range("x", 0, 1, whole=False), Range("n", 0, 20, whole=True)]
    tuned = search(ranges, 3000, 1, noisy(merit, 1, played))
    assert merit(tuned.best) > -1 and isinstance(tuned.best["n"], int)
    assert abs(tuned.gain.value - merit(tuned.best) + merit({})) < 2 * tuned.gain.margin < 1
    assert len(set(played)) == len(played) and 2900 < len(played) <= 3000


def test_the_confirmation_is_not_flattered_by_the_luck_of_the_search():
    ranges = [Range("n", 0, 4, whole=True)]
    gains = [search(ranges, 80, seed, noisy(lambda _: 0, seed, [])).gain for seed in range(100)]
    assert sum(gain.low > 0 for gain in gains) <= 6


def test_ranges_are_whole_unless_an_end_has_a_point():
    assert read_ranges(["level=0..9", " max-bid = -1.5 .. 2"]) == [
        Range("level", 0, 9, whole=True),
        Range("max-bid", -1.5, 2, whole=False),
    ]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (["level"], "as in level=0..9"),
        (["level=0,5..1"], "as in level=0..9"),
        (["level=3..3"], "must be below"),
        (["a b=0..1"], "--param `a b=0..1`"),
        (["level=0..1", "LEVEL=0..2"], "has a range already"),
    ],
)
def test_a_bad_range_is_refused(typed, said):
    with pytest.raises(ArenaError, match=said):
        read_ranges(typed)
