import json
import shlex
import shutil
from pathlib import Path

import pytest

from arena.games.auction.tiles import best_word, word_score
from arena.store.reader import Results
from tests.classroom.small_class import CLUMSY


def reviewed(run, *arguments):
    review = json.loads(run("analyze", *arguments, "--format", "json").stdout)
    return review, {kind["kind"]: kind for kind in review["mistakes"]}


def test_the_costs_of_a_kind_are_those_of_a_plain_count_and_its_command_runs(run, small_class):
    review, kinds = reviewed(run, "out", "--bot", "steady")
    with Results(small_class / "out") as results:
        games = [game for game in results.games() if "steady" in game.seats]
        racks = [each.racks()[game.seats.index("steady")] for game in games for each in game.rounds]
        best = [best_word(results.equipment, rack) or "" for rack in racks]
    missed = sum(word_score(word) for word in best if len(word) < 7)
    assert (review["games_reviewed"], review["games_played"]) == (len(games), len(games))
    assert kinds["missing a better short word"]["points_per_game"] == pytest.approx(missed / len(games))
    costs = [kind["points_per_game"] for kind in review["mistakes"]]
    assert costs == sorted(costs, reverse=True) and sum(costs) == pytest.approx(review["points_per_game"])
    example = kinds["missing a better short word"]["examples"][0]
    assert f"(+{example['cost']:g})" in run(*shlex.split(example["command"])[1:]).stdout


def test_what_a_default_move_costs_goes_to_the_fault(run):
    _, kinds = reviewed(run, "out", "--bot", CLUMSY)
    assert "crashes" in kinds and kinds["crashes"]["examples"][0]["story"].count("it bid 0 for E") == 1


def test_a_large_run_is_sampled(run):
    assert (
        "steady in an even sample of 3 of its 10 games"
        in run("analyze", "out", "--bot", "steady", "--games", 3).stdout
    )


@pytest.mark.slow
def test_a_crossword_run_is_reviewed_too(arena, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/format-2", tmp_path / "out")
    _, kinds = reviewed(arena, "out", "--bot", "greedy", "--games", 2)
    assert "missing a higher score" not in kinds
    example = kinds["keeping poor tiles"]["examples"][0]
    best = json.loads(arena(*shlex.split(example["command"])[1:], "--format", "json").stdout)["moves"][0]
    assert f"better is {best['move']} (" in example["story"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["out"], "say which bot with --bot"),
        (["out", "--bot", "steady", "--round", 1], "--round is for one game or position of the auction game"),
        (["out", 0, "--bot", "steady", "--games", 5], "--games is for a whole run"),
    ],
)
def test_bad_input_is_refused(run, arguments, said):
    assert said in run("analyze", *arguments, status=2).stderr
