import json
import re
import zipfile
from collections import Counter

import pytest

from tests.contest import wait_until
from tests.own_games.contests import command
from tests.run.formats import CUP, SWISS, contest_in, copy_of, numbered, tamper

pytestmark = pytest.mark.slow

BOTS = numbered(3, 1, 5, 2, 4)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return contest_in(tmp_path_factory.mktemp("formats"), BOTS, SWISS, CUP).run("--jobs", 1)


def standings(contest, *options):
    return json.loads(command(contest, "table", "out", "--format", "json", *options).stdout)


def ranks(rows):
    return [(row["bot"], row["rank"]) for row in rows]


def verify(contest, status=0):
    return command(contest, "verify", "out", "--game", "higher.py", status=status).stdout


def test_the_best_of_a_swiss_play_a_knockout(played):
    stages = Counter((game["tournament"], game["stage"]) for game in played.games())
    assert stages == {("open", 1): 4, ("open", 2): 4, ("open", 3): 4, ("cup", 1): 2, ("cup", 2): 2}
    found = standings(played)
    swiss, cup = found["tables"]
    points = Counter(match["winner"] for match in swiss["matches"])
    assert {row["bot"]: row["match_points"] for row in swiss["rows"]} == {
        b["name"]: points[b["name"]] for b in BOTS
    }
    first, second, third, *others = (row["bot"] for row in swiss["rows"])
    assert cup["seeds"] == [first, second, third] and first == "b5"
    finalist, loser = max(second, third), min(second, third)
    assert [(match["stage"], match["winner"], match["decided_by"]) for match in cup["matches"]] == [
        (1, "b5", "bye"),
        (1, finalist, "games"),
        (2, "b5", "games"),
    ]
    assert [row["bot"] for row in found["overall"]] == ["b5", finalist, loser, *others]
    assert [row["placing_score"] for row in found["overall"]] == [1, 0.5, 0, -0.5, -1]
    assert "├─ b5\n" in played.stdout and "(bye)" in played.stdout
    assert "every pairing" in verify(played)


def test_a_kill_in_mid_stage_and_other_jobs_give_the_same_games(played, tmp_path):
    contest = contest_in(tmp_path, numbered(3, 1, 5, 2, 4, pause=0.2), SWISS, CUP)
    with contest.start("--jobs", 1) as process:
        wait_until(lambda: contest.stored() >= 5)
        process.kill()
    assert "Partial standings" in command(contest, "table", "out").stdout
    assert "not complete" in verify(contest)
    assert contest.run("--jobs", 3).export() == played.export()


def test_the_winner_of_the_final_is_first_whatever_its_figures(tmp_path):
    """Two bots are equal. The first seed has a bye, and so only a drawn final to its name."""
    bots = [*numbered(9, 1), numbered(9)[0] | {"name": "twin"}]
    cup = {"name": "cup", "pairing": "knockout", "games": 2}
    contest = contest_in(tmp_path, bots, cup, seed=0).run()
    for rank_by in ("wins", "points", "rating"):
        found = standings(contest, "--rank-by", rank_by)
        (table,) = found["tables"]
        winner, second, _ = table["rows"]
        assert winner["win_share"] < second["win_share"] and table["matches"][-1]["decided_by"] == "seed"
        assert ranks(found["overall"]) == [(table["seeds"][0], 1), (second["bot"], 2), ("b1", 3)]


def test_an_excluded_winner_leaves_the_others_in_their_order(played):
    before, after = standings(played), standings(played, "--exclude", "b5")
    assert ranks(after["tables"][1]["rows"]) == [
        (bot, rank - 1) for bot, rank in ranks(before["tables"][1]["rows"])[1:]
    ]
    assert "b5 (excluded)" in command(played, "table", "out", "--exclude", "b5").stdout


def test_a_bot_with_no_game_that_counts_keeps_its_rank_and_has_no_figures(played, tmp_path):
    finalist = standings(played)["tables"][1]["rows"][1]["bot"]
    winner = standings(played, "--exclude", finalist)["tables"][1]["rows"][0]
    assert [winner[key] for key in ("bot", "rank", "games", "win_share")] == ["b5", 1, 0, None]
    assert re.search(
        r"b5 +winner +1 +0 +- +- +0", command(played, "table", "out", "--exclude", finalist).stdout
    )
    command(played, "report", "out", "--exclude", finalist, "--out", tmp_path / "report.html")


def swapped(table, one, other):
    one, other = (f"""'$.tables[{table}]."its draw".{path}'""" for path in (one, other))
    values = f"{one}, json_extract(plan, {other}), {other}, json_extract(plan, {one})"
    return f"UPDATE run SET plan = json_set(plan, {values})"


@pytest.mark.parametrize(
    "statement, message",
    [
        (swapped(0, "pairs[1][0][1]", "pairs[1][1][0]"), "open, stage 2: the seed and the results pair"),
        (swapped(1, "seeds[0]", "seeds[2]"), "cup: seed 1 should be b5"),
        ("DELETE FROM games WHERE table_number = 0 AND position = 0", "the stage before is not complete"),
        (
            "UPDATE games SET (summary, moves) = (SELECT summary, moves FROM games WHERE position = 8)"
            " WHERE position = 4",
            "game 4 (open): the seed seats",
        ),
    ],
)
def test_a_tampered_pairing_is_found(played, tmp_path, statement, message):
    contest = copy_of(played, tmp_path)
    tamper(contest, statement)
    assert message in verify(contest, status=1)


@pytest.mark.parametrize(
    "tables, keys, message",
    [
        ([SWISS | {"games": 4}, CUP], {}, "open: games has changed from 2 to 4"),
        ([SWISS | {"stages": 2}, CUP], {}, "stages went down"),
        ([SWISS | {"stages": 4}, CUP], {}, "since then that has more games"),
        ([SWISS, CUP | {"pairing": "swiss"}], {}, "pairing has changed"),
        ([SWISS, CUP | {"entrants": {"from": "open", "top": 4}}], {}, "entrants has changed from 3 to 4"),
        ([SWISS, CUP], {"rank_by": "rating"}, "since then rank_by has changed"),
    ],
)
def test_what_would_change_a_draw_is_refused(played, tmp_path, tables, keys, message):
    copy_of(played, tmp_path)
    assert message in contest_in(tmp_path, BOTS, *tables, **keys).run(status=2).stderr


def test_stages_and_a_knockout_can_be_added_later(played, tmp_path):
    contest_in(tmp_path, BOTS, SWISS | {"stages": 2}).run()
    assert contest_in(tmp_path, BOTS, SWISS, CUP).run().export() == played.export()


def test_a_league_of_the_best_takes_no_house_bot(tmp_path):
    bots = [*numbered(1, 2, 3, 4), *numbered(9, ranked=False)]
    league = {"name": "open", "players": 2, "games": 10, "duplicate": False, "weight": 0}
    top = {"name": "top", "games": 3, "entrants": {"from": "open", "top": 3}}
    contest = contest_in(tmp_path, bots, league, top).run()
    assert [sorted(game["seats"]) for game in contest.games()[10:]] == [["b2", "b3", "b4"]] * 3
    assert not any("stage" in game for game in contest.games())
    assert ranks(standings(contest)["overall"]) == [("b4", 1), ("b3", 2), ("b2", 3), ("b9", None), ("b1", 4)]
    verify(contest)


def test_the_other_commands_take_such_a_run(played, tmp_path):
    command(played, "pack", "out", "--out", tmp_path)
    with zipfile.ZipFile(tmp_path / "b5.zip") as pack:
        assert pack.read("standing.txt").startswith(b"b5 has rank 1 of 5 overall, ranked by rank in cup")
        assert json.loads(pack.read("games.jsonl").splitlines()[-1])["stage"] == 2
    assert "(cup, stage 2, deal 1)" in command(played, "replay", tmp_path / "b5.zip", 15).stdout
    assert "a knockout of the top 3 of open" in command(played, "run", "--dry-run").stdout
    assert "Semi-final" not in command(played, "table", "out", "--format", "markdown").stdout
