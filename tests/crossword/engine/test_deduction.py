"""Racks that a record leaves out, and variations from a record."""

import re
from dataclasses import replace
from random import Random

import pytest

from arena.errors import ArenaError
from arena.games.crossword.engine.deduction import completed
from arena.games.crossword.engine.formats.cgp import write_cgp
from arena.games.crossword.engine.formats.gcg import Gcg
from arena.games.crossword.engine.history import History, moments_of
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.variation import varied
from arena.games.crossword.tiles import as_rack, without
from arena.games.crossword.views.gcg import write_gcg
from tests.crossword.playing import common, played


def moments(number):
    return moments_of(played(number).turns, common().rules)


@pytest.mark.parametrize("number", range(6))
def test_what_is_deduced_is_true_and_the_endgame_is_whole(number):
    dice, true = Random(number), moments(number)

    def in_part(one):
        rest = without(one.position.rack, one.move.tiles)
        rack = as_rack([*one.move.tiles, *dice.sample(rest, dice.randint(0, len(rest)) * (number % 2))])
        return one._replace(position=replace(one.position, rack=rack, held=len(one.position.rack)))

    deduced = completed(History(["a", "b"], [0, 0], list(map(in_part, true)))).moments
    for one, other in zip(deduced, true, strict=True):
        assert not without(one.position.rack, other.position.rack) and not one.position.rival
        if not other.position.bag and "" in played(number).left:
            assert one.position.rack == other.position.rack


def racks(tmp_path, *lines):
    (tmp_path / "game.gcg").write_text("\n".join(lines))
    history = completed(Gcg(tmp_path / "game.gcg").history(common().rules))
    return [one.position.rack for one in history.moments]


def test_a_withdrawn_play_and_a_leave_stay_on_the_rack(tmp_path):
    lost = ">a: 8H QUIP +30 30", ">a: -- -30 0", ">b: AEGNRST 8H AT +4 4"
    assert racks(tmp_path, *lost, ">a: LLS 8H ..LLS +7 7", ">b: EX H8 .XE +10 14") == [
        "ILLPQSU",
        "AEGNRST",
        "ILLPQSU",
        "EGNRSX",
    ]


def test_a_record_that_contradicts_itself_keeps_its_racks(tmp_path):
    lines = ">a: AEGNRST 8H AT +4 4", ">b: - +0 0", ">a: BCDFH - +0 4"
    assert racks(tmp_path, *lines)[::2] == ["AEGNRST", "BCDFH"]


def test_a_variation_along_the_game_comes_to_its_positions():
    game = moments(0)
    for turn, (_, position, move, *_) in enumerate(game[:-2]):
        reply, later = game[turn + 1], game[turn + 2]
        assert write_cgp(varied(position, [str(move)], reply.position.rack)) == write_cgp(reply.position)
        moves = [str(move), str(reply.move)]
        assert write_cgp(varied(position, moves, later.position.rack)) == write_cgp(later.position)
        if not position.bag:
            assert varied(position, moves[:1], None).rack == reply.position.rack
        elif kept := without(position.rack, move.tiles):
            assert not without(kept, varied(position, moves, None).rack)


def test_a_variation_from_a_file_is_as_the_file(crossword, tmp_path):
    (tmp_path / "game.gcg").write_text(write_gcg(played(0), common()))
    (_, _, move), (_, rack, _) = played(0).turns[2:4]
    for command in (["moves"], ["simulate", "--iterations", 20]):
        flags = *command, "--gcg", "game.gcg", "--turn"
        assert crossword(*flags, 3, "--after", move, "--rack", rack) == crossword(*flags, 4)
    assert (
        crossword("moves", "--gcg", "game.gcg", "--turn", 3, "--rack", "V", "--top", 0)["moves"][-1]["leave"]
        in "V"
    )


@pytest.mark.parametrize(
    ("moves", "rack", "says"),
    [
        (["8H QUIZ"], "A", "--after `8H QUIZ`"),
        (["8H RAT"], None, "Give them with --rack"),
        (["8H RAT", "pass", "H8 RIDDLE"], "A", "has only EGNS and 3 tiles more"),
        (["8H RAT", "H8 RAZZ"], "A", "2 tiles of Z"),
        (["pass"] * 6, "A", "the game ends with this move"),
    ],
)
def test_an_impossible_variation_is_refused(moves, rack, says):
    with pytest.raises(ArenaError, match=re.escape(says)):
        varied(Position(rack="AEGNRST"), moves, rack)
