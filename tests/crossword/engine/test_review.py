import pytest

from arena.games.crossword.engine.history import Moment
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
    answer = crossword("review", "game.gcg")
    assert (answer["players"], answer["totals"]) == (record.seats, record.totals)
    keys = "turn", "player", "move", "score", "best", "loss"
    assert [tuple(turn[key] for key in keys) for turn in answer["turns"]] == [
        (one.turn, record.seats[turn.seat], str(turn.move), turn.score, str(one.best.move), one.loss)
        for one, turn in zip(verdicts, record.turns, strict=True)
    ]


def test_the_costliest_turn_comes_first_and_names_stay_text(crossword, tmp_path):
    lines = [">a\x1b[2J: IILLPQU 8H QUILL +30 30", ">b: AEGNRST - +0 0", ">a\x1b[2J: ZZ H7 Z. +20 50"]
    (tmp_path / "game.gcg").write_text("\n".join(lines).replace("ZZ", "Z"))
    text = crossword("review", "game.gcg", "--iterations", 20, as_json=False)
    assert text.partition("The costliest turns\n")[2].splitlines()[2].split()[:4] == [
        "2",
        "b",
        "AEGNRST",
        "pass",
    ]
    assert "H7 ZQ* 20" in text and "known only in part" in text and "\x1b" not in text
