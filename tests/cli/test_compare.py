import csv
import io
import json

import pytest

QUICK = ("--rounds", 3, "--seed", 1)
# Bids 0 and names no word. It exits if it is shown the same concealed letters twice.
IDLE_BOT = """
import sys
seen = set()
for line in sys.stdin:
    verb, *fields = line.split()
    if verb == "round":
        if line in seen:
            sys.exit("saw a deal twice")
        seen.add(line)
    if verb in ("ready", "bid", "word"):
        print(verb, fields[0], {"ready": "", "bid": BID, "word": "-"}[verb], flush=True)
"""


def idle_bot(path, bid="0"):
    path.write_text(f"BID = {bid!r}{IDLE_BOT}")
    return path


def test_a_clear_difference_ends_early_and_the_same_for_any_number_of_jobs(arena):
    outputs = [
        arena("compare", "hunter", "random", *QUICK, "--format", "json", "-j", n).stdout for n in (1, 3)
    ]
    assert outputs[0] == outputs[1]
    outcome = json.loads(outputs[0])
    assert (outcome["verdict"], outcome["games"]) == ("stronger", 2 * outcome["deals"])
    assert 0 < outcome["difference_low"] < outcome["difference"] < outcome["difference_high"]
    assert outcome["games"] < 200
    new, old = outcome["new"], outcome["old"]
    assert outcome["difference"] == pytest.approx(new["points_per_round"] - old["points_per_round"], abs=1e-5)
    assert new["win_share"] + old["win_share"] == pytest.approx(1)


def test_a_weaker_bot_fails_and_its_faults_are_shown(arena, tmp_path):
    text = arena("compare", idle_bot(tmp_path / "idle.py", "-4"), "face-value", *QUICK, status=1).stdout
    assert "idle is weaker than face-value: -" in text
    assert "First: illegal:" in text


def test_in_a_field_both_get_the_same_luck_and_nobody_sees_a_deal_twice(arena, tmp_path):
    field = ("--field", "random", "--field", idle_bot(tmp_path / "idle.py"))
    flags = ("compare", "random", "random", *field, *QUICK, "--hidden", 6, "--margin", 2)
    text = arena(*flags).stdout
    assert "In turn among random, idle" in text
    assert "random (new) and random (old) are within the margin (±2): +0.00 points" in text
    assert "First:" not in text
    (line,) = csv.DictReader(
        io.StringIO(arena(*flags, "--require", "stronger", "--format", "csv", status=1).stdout)
    )
    assert (line["verdict"], line["difference"], line["players"]) == ("within margin", "0.0", "3")
    assert line["new_games"] == line["old_games"] == line["deals"]


def test_running_out_of_games_is_undecided_and_fails(arena):
    text = arena("compare", "random", "face-value", *QUICK, "--max-games", 5, status=1).stdout
    assert "4 games on 2 deals" in text
    assert "Undecided" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["huntr", "random"], "hunter"),
        (["hunter", "random", "--margin", "nan"], "--margin"),
        (["hunter", "random", "--seed", "x"], "--seed must be a whole number"),
        (["hunter", "random", *["--field", "random"] * 14], "at most 13"),
        (["false", "random"], "false failed to start"),
    ],
)
def test_bad_input_is_refused(arena, arguments, message):
    assert message in arena("compare", *arguments, status=2).stderr
