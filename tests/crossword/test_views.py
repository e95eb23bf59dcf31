import io
import sys
from dataclasses import replace

import pytest

from arena.errors import ArenaError
from arena.games.crossword.game import GAME
from arena.games.crossword.rules import judge
from arena.games.crossword.state import GameState
from arena.games.crossword.views.board import draw_board
from arena.games.crossword.views.gcg import write_gcg
from arena.games.words.lexicon import Lexicon
from arena.model.record import Fault
from arena.person.terminal import TerminalPerson
from tests.crossword.playing import board_after, common, deal, record_of


def game(bag, *moves):
    state = GameState(Lexicon("few", {"SNOOKER", "SNOOKERS", "ASK", "AS"}), deal(0), bag)
    for move in moves:
        state.make(state.judge(move))
    return record_of(state)


GOES_OUT = game("EKNOORS" + "?AADIQV" + "S", "8H SNOOKER", "H7 ASk", "8H SNOOKERS")
STALLS = replace(
    game("EKNOORS" + "AADIIOU" + "E" * 14, "8H SNOOKER", "exchange AIIOU", *["pass"] * 5),
    faults=[Fault(1, (4,), "illegal", "QQ\x1b is secret")],
)


def test_the_board_marks_the_last_play():
    board = board_after("8H SNOOKER")
    board.place(play := judge(board, "8G aSNOOKERS"))
    assert draw_board(board, play)[8] == " 8 = . . ' . .[a]S N O O K E R[S]"
    assert len(set(map(len, draw_board(board, play)))) == 1


def test_a_replay_has_the_turns_the_board_and_the_end():
    text = "\n".join(GAME.replay(GOES_OUT, common(), "Game 0"))
    assert "  1  ann  EKNOORS  8H SNOOKER              82     82\n" in text
    assert "  2  bob  ?AADIQV  H7 ASk                   2      2  " in text and "(+" in text
    assert "S N O O K E R[S]" in text
    assert text.endswith("ann is out, and gains 36 for ADIQV.\nTotals: ann 154, bob 2\nann wins.")


def test_a_replay_can_stop_at_a_turn():
    text = "\n".join(GAME.replay(GOES_OUT, common(), "Game 0", 1))
    assert "[S N O O K E R]" in text and "ASk" not in text and "wins" not in text
    with pytest.raises(ArenaError, match="--turn 4: game 0 has 3 turns"):
        list(GAME.replay(GOES_OUT, common(), "Game 0", 4))


def test_a_player_is_shown_no_secret_and_no_hint():
    spectator, player = ("\n".join(GAME.commentary(STALLS, common(), seat).news()) for seat in (None, 0))
    for secret in ("AADIIOU", "exchange AIIOU", r"! bob, illegal: QQ\x1b", "(+"):
        assert secret in spectator and secret not in player
    assert "exchange 5" in player and "EKNOORS" in player


def test_a_person_is_asked_until_the_move_is_legal(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\nh7 at\nh7 ask\n")))
    state = GameState(common(), deal(0), "EKNOORS" + "AADIKQT" + "E" * 86)
    state.apply({0: "8H SNOOKER"})
    state.scoreless = 5
    assert TerminalPerson(GAME.chair(state, 1), None).ask() == "H7 ASK"
    shown = capsys.readouterr().out
    assert "S N O O K E R" in shown and "puts T on H8" in shown and "the game ends" in shown


def test_gcg_of_a_game_that_goes_out():
    assert write_gcg(GOES_OUT, common()).splitlines() == [
        "#character-encoding UTF-8",
        "#player1 ann ann",
        "#player2 bob bob",
        "#title league, game 0",
        "#description Word list: common",
        ">ann: EKNOORS 8H SNOOKER +82 82",
        ">bob: ?AADIQV H7 A.k +2 2",
        ">ann: S 8H .......S +36 118",
        ">ann: (ADIQV) +36 154",
    ]


def test_gcg_of_exchanges_faults_six_passes_and_awkward_names():
    lines = write_gcg(replace(STALLS, seats=["a: b", "a\nb"]), common()).splitlines()
    assert lines[1:3] == ["#player1 a_b_1 a: b", r"#player2 a_b_2 a\nb"]
    assert lines[6:10] == [
        ">a_b_2: AADIIOU -AIIOU +0 0",
        ">a_b_1: EEEEEEE - +0 82",
        ">a_b_2: ADEEEEE - +0 0",
        r"#note illegal: QQ\x1b is secret",
    ]
    assert lines[-2:] == [">a_b_1: EEEEEEE (EEEEEEE) -7 75", ">a_b_2: ADEEEEE (ADEEEEE) -8 -8"]
