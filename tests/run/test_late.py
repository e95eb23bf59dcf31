from collections import Counter
from pathlib import Path

import pytest

from arena.config.roster import Tournament
from arena.games import game_named
from arena.run.late import obstacle, with_late_bots
from arena.run.schedule import batches, make_tables, seatings
from arena.store.plan import Plan
from tests.own_games.contests import command
from tests.run.formats import CUP, SWISS, contest_in, numbered

LEAGUE = {"name": "open", "players": 2, "games": 6}


def batched(table, bots):
    return [batch.fixtures for batch in batches(Plan(1, (None,) * bots, (table,), {}, ""))]


@pytest.mark.parametrize(
    "bots, players, games", [(2, 2, 10), (4, 2, 100), (31, 2, 2000), (3, 3, 30), (7, 3, 210), (10, 5, 400)]
)
def test_late_bots_meet_each_rival_equally_and_change_no_stored_game(bots, players, games):
    (before,) = make_tables(game_named("auction", Path()), [Tournament(players=players, games=games)], bots)
    assert obstacle(before, before, bots) is None
    after = with_late_bots(before, bots, 2)
    old, new = batched(before, bots), batched(after, bots + 2)
    assert new[: len(old)] == old
    assert sorted(fixture.position for batch in new for fixture in batch) == list(range(after.games))
    deals = list(seatings(1, after, bots + 2))
    for late in (bots, bots + 1):
        met = Counter(bot for seats in deals if max(seats) == late for bot in seats if bot != late)
        assert len(met) == late and len(set(met.values())) == 1
    assert all(max(seats) >= bots for seats in deals[before.deals :])
    played = Counter(bot for seats in deals for bot in seats).values()
    assert max(played) < 1.15 * min(played)


@pytest.mark.slow
def test_a_late_bot_joins_a_league_which_then_verifies_and_resumes(tmp_path):
    before = contest_in(tmp_path, numbered(1, 2, 4), LEAGUE).run().export()
    contest = contest_in(tmp_path, numbered(1, 3, 2, 4), LEAGUE)
    assert "--late takes new bots" in contest.run(status=2).stderr
    assert "12 games" in contest.run("--late", "--dry-run").stdout and contest.export() == before
    after = contest.run("--late").export()
    assert after.startswith(before)
    met = Counter(name for game in contest.games()[6:] for name in game["seats"])
    assert met == {"b3": 6, "b1": 2, "b2": 2, "b4": 2}
    assert contest.run().export() == after
    assert (
        "cannot rise"
        in contest_in(tmp_path, numbered(1, 3, 2, 4), LEAGUE | {"games": 8}).run(status=2).stderr
    )

    contest = contest_in(tmp_path, numbered(5, 1, 3, 2, 4), LEAGUE, CUP).run("--late")
    assert contest.export().startswith(after) and "(1) b5" in contest.stdout and "(3) b3" in contest.stdout
    assert "Verified 24 games" in command(contest, "verify", "out", "--game", "higher.py").stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "tables, reason",
    [
        ([{"name": "all", "games": 3}], "every game seats all the bots"),
        ([SWISS | {"stages": 1}], "its pairings depend on the whole field"),
        ([LEAGUE, CUP], "a newcomer could displace one"),
        ([LEAGUE | {"games": 4}], "That takes `games: 6`"),
    ],
)
def test_where_it_cannot_it_says_why(tmp_path, tables, reason):
    before = contest_in(tmp_path, numbered(1, 2, 3), *tables).run().export()
    contest = contest_in(tmp_path, numbered(1, 2, 3, 4), *tables).run("--late", status=2)
    assert reason in contest.stderr and contest.export() == before


def test_late_needs_a_stored_run(tmp_path):
    contest = contest_in(tmp_path, numbered(1, 2), LEAGUE).run("--late", status=2)
    assert "holds none" in contest.stderr and not contest.out.exists()
