import json

from tests.contest import mock, table


def test_it_gives_the_tables_and_an_estimate_and_stores_nothing(arena, contest):
    tables = [table(hidden=[5, 6], rounds=100, games=1000, duplicate=True)]
    contest.write(mock("a", "--do sleep --seconds 0.1"), mock("b"), mock("c"), tables=tables)
    before = set(contest.folder.iterdir())
    found = json.loads(arena("run", "--dry-run", "--jobs", 2, "--out", "out", "--format", "json").stdout)
    assert set(contest.folder.iterdir()) == before
    assert [(each["hidden"], each["games"]) for each in found["tables"]] == [(5, 1002), (6, 1002)]
    # The sleeper makes at least a bid and a word a round, whatever the machine adds.
    assert found["games"] == 2004 and found["seconds"] > 2004 * 100 * 2 * 0.1 / 2
    assert 1000 < found["bytes"] / 2004 < 5000


def test_it_counts_the_stored_games_and_refuses_what_a_run_would(arena, small_class, tmp_path):
    shown = arena("run", "--dry-run", "--out", "out", cwd=small_class).stdout
    assert "3 bots would play 12 games" in shown and "12 are stored" in shown
    assert (
        "the seed has changed"
        in arena("run", "--dry-run", "--out", "out", "--seed", 1, cwd=small_class, status=2).stderr
    )
