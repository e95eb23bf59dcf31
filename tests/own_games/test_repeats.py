"""Fixed bots in a game without luck play the same few games, however many are asked for."""

import json

import pytest

from arena.stats.repeats import Repeats
from tests.own_games.contests import bot, command, contest_of


def standings(contest):
    (table,) = json.loads(command(contest, "table", "out", "--format", "json").stdout)["tables"]
    return table, {row["bot"]: row for row in table["rows"]}


def test_forty_games_that_are_two_get_no_interval(tmp_path):
    contest = contest_of(tmp_path, "nim", bot("perfect"), bot("first"), games=40).run()
    table, rows = standings(contest)
    assert (table["games_repeated"], rows["perfect"]["win_share"], rows["perfect"]["win_share_low"]) == (
        38,
        1,
        None,
    )
    assert "38 of 40 games repeat earlier ones" in contest.stdout and "`opening`" in contest.stdout


def test_each_opening_is_one_sample(tmp_path):
    table, rows = standings(
        contest_of(tmp_path, "nim", bot("perfect"), bot("first"), games=40, opening=1).run()
    )
    assert table["games_repeated"] == 40 - 3 * 2
    assert rows["perfect"]["win_share"] == 1 and rows["perfect"]["win_share_low"] < 0.4


def test_repeats_keep_each_rivals_weight_in_a_league(tmp_path):
    bots = bot("perfect"), bot("first"), {"builtin": "random"}
    contest = contest_of(tmp_path, "nim", *bots, games=60).run()
    table, rows = standings(contest)
    wins = [game["seats"][game["totals"].index(1)] for game in contest.games()]
    assert table["games_repeated"] == 18
    assert {name: row["win_share"] for name, row in rows.items()} == {n: wins.count(n) / 40 for n in rows}


@pytest.mark.parametrize(
    ("courses", "start", "times"),
    [([7, 7, 7], 1, {0: 3, 1: 0, 2: 0}), ([7, 7, 8, 7], 1, {}), ([7, 7, 7], 0, {})],
    ids=["fixed", "a bot with dice", "a game with luck"],
)
def test_games_that_are_alike_by_chance_are_no_repeats(courses, start, times):
    repeats = Repeats()
    for deal, course in enumerate(courses):
        repeats.add(deal, [("ab", start, course)])
    assert repeats.times() == times


def test_a_comparison_is_not_decided_by_repeats(tmp_path):
    contest = contest_of(tmp_path, "nim", bot("perfect"), bot("first"))
    compare = "compare", "perfect", "first", "--roster", ".", "--seed", 1, "--jobs", 1
    said = " ".join(command(contest, *compare, status=1).stdout.split())
    assert "Undecided" in said and "100 games repeat earlier ones" in said
    assert "perfect is stronger" in command(contest, *compare, "--opening", 6, "--set", "heap=60").stdout
