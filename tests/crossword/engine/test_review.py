import re

import pytest

from arena.errors import ArenaError
from arena.games.crossword.engine.history import Moment, moments_of
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.turn_verdicts import Method, Mistake, Reviewer, review_turns
from arena.games.crossword.rules import judge
from arena.games.crossword.views.gcg import write_gcg
from tests.crossword.playing import common, played


@pytest.mark.parametrize(
    ("rack", "move", "mistake"),
    [
        ("AEGNRST", "8H RAT", Mistake.MISSED_BINGO),
        ("AEGNRST", "pass", Mistake.LOST_TURN),
        ("IIIUUUT", "8H IT", Mistake.NO_EXCHANGE),
        ("IILLPQU", "exchange ILQU", Mistake.NEEDLESS_EXCHANGE),
        ("IILLPQU", "8H QUILL", Mistake.SCORE),
        ("?ILLQUV", "8D QUILl", Mistake.LEAVE),
        ("IILLPQU", "8D QUILL", None),
    ],
)
def test_a_mistake_has_a_kind_and_costs_equity(kibitzer, rack, move, mistake):
    position = Position(rack=rack)
    [verdict] = Reviewer(kibitzer).verdicts([Moment(0, position, judge(position.board, move))])
    assert verdict.mistake == mistake
    assert verdict.loss == pytest.approx(kibitzer.best(position).equity - verdict.played.equity)


def test_a_stored_game_and_its_gcg_file_have_the_same_verdicts(crossword, tmp_path):
    record = played(0)
    verdicts = review_turns(record.turns, common())
    assert [one.method is Method.ENDGAME for one in verdicts] == [
        not one.moment.position.bag for one in verdicts
    ]
    assert min(one.loss for one in verdicts) == 0 < max(one.loss for one in verdicts)
    (tmp_path / "game.gcg").write_text(write_gcg(record, common()))
    answer = crossword("review", "game.gcg", "--iterations", 0)
    assert (answer["players"], answer["totals"]) == (record.seats, record.totals)
    keys = "turn", "player", "move", "score", "best", "loss"
    assert [tuple(turn[key] for key in keys) for turn in answer["turns"]] == [
        (one.turn, record.seats[turn.seat], str(turn.move), turn.score, str(one.best.move), one.loss)
        for one, turn in zip(verdicts, record.turns, strict=True)
    ]


def test_there_is_no_verdict_that_depends_on_unknown_tiles(crossword, tmp_path):
    lines = [">a: 8H QUILL +30 30", ">b: AEGNRST -3 +0 0", ">a: AEST - +0 30", ">b: AEGNRST - +0 0"]
    (tmp_path / "game.gcg").write_text("\n".join(lines))
    turns = crossword("review", "game.gcg")["turns"]
    keys = "loss", "best", "mistake", "win", "best_win", "win_loss"
    assert {turn[key] for turn in turns[:3] for key in keys} == {None}
    assert "known only in part" in turns[0]["reason"] and "exchanged" in turns[1]["reason"]
    assert turns[3]["loss"] > 0
    text = crossword("review", "game.gcg", as_json=False)
    assert "a scored 30. No verdict on 2 turns." in text and "no mistake in 0 of 1 turn," in text


def test_a_part_of_a_rack_does_not_go_out(crossword, tmp_path):
    record = played(0)
    turn, (_, rack, move) = next(
        (number, moment_turn)
        for number, (moment, moment_turn) in enumerate(
            zip(moments_of(record.turns, record.rules), record.turns, strict=True), start=1
        )
        if len(moment.position.unseen + moment.position.rack) - len(moment.move.tiles) <= 7
        and 0 < len(moment.move.tiles) < len(moment.position.rack)
    )
    lines = write_gcg(record, common()).splitlines()
    line = [place for place, text in enumerate(lines) if text.startswith(">")][turn - 1]
    lines = [re.sub(r"^(>\w+:) \S+", r"\1", text) for text in lines[: line + 1]]
    (tmp_path / "game.gcg").write_text("\n".join(lines))
    assert crossword("review", "game.gcg")["turns"][turn - 1]["loss"] is None
    flags = "--gcg", "game.gcg", "--turn", turn
    listed = {one["move"]: one for one in crossword("moves", *flags, "--top", 0)["moves"]}
    assert listed[str(move)]["leave_value"] == 0
    assert "CGP" not in crossword("moves", *flags, as_json=False)
    for command in ("simulate", "endgame"):
        with pytest.raises(ArenaError, match=f"lacks at least {len(rack) - len(move.tiles)} tile"):
            crossword(command, *flags)


def test_a_word_that_is_not_on_the_list_earns_no_praise(crossword, tmp_path):
    (tmp_path / "game.gcg").write_text(">a: IILLPQU 8B PILLIQU +106 106")
    assert "no mistake in 0 of 1 turn" in crossword("review", "game.gcg", as_json=False)


def test_an_offensive_word_is_not_advised(crossword, tmp_path):
    (tmp_path / "words.txt").write_text("KRAUTS\nTUSK\nAT\n")
    (tmp_path / "game.gcg").write_text(">a: AEKRSTU 8H AT +4 4")
    (tmp_path / "leaves.csv").write_text("Q,0")
    flags = "--leaves", "leaves.csv"
    for iterations in (0, 4):
        [turn] = crossword("review", "game.gcg", "--iterations", iterations, *flags, wordlist="words.txt")[
            "turns"
        ]
        assert "KRAUTS" not in turn["best"] and (iterations or turn["loss"] == 16 - 4)
    text = crossword("moves", "--rack", "AEKRSTU", *flags, wordlist="words.txt", as_json=False)
    assert "8D ******" in text and "KRAUTS" not in text


def test_the_costliest_turn_comes_first_and_names_stay_text(crossword, tmp_path):
    lines = [">a\x1b[2J: IILLPQU 8H QUILL +30 30", ">b: AEGNRST - +0 0", ">a\x1b[2J: ZZ H7 Z. +20 50"]
    (tmp_path / "game.gcg").write_text("\n".join(lines).replace("ZZ", "Z"))
    text = crossword("review", "game.gcg", "--iterations", 20, as_json=False)
    assert "The costliest turns\n\nTurn 2: b, with AEGNRST: pass. " in text
    assert "H7 ZQ* 20" in text and "known only in part" in text and "\x1b" not in text
