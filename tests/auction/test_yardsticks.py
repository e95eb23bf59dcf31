from pathlib import Path

RELEASED = Path(__file__).parents[1] / "fixtures" / "yardsticks"


def test_the_kibitzer_and_the_simulator_play_as_they_did_when_released(arena):
    arena("run", RELEASED / "arena.yml", "--out", "out", "--jobs", 1)
    assert arena("export", "out").stdout.splitlines() == (RELEASED / "export.jsonl").read_text().splitlines()
