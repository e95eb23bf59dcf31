from dataclasses import replace

import pytest

from arena.games.crossword.game import GAME
from arena.games.crossword.moves import PASS
from arena.games.crossword.state import GameState
from arena.games.words.lexicon import Lexicon
from arena.model.record import Fault, SitOut
from arena.store.retrace import discrepancy
from tests.crossword.playing import common, deal, played, record_of


def verify(record, number):
    return discrepancy(GAME, record, GameState(common(), deal(number)), deal(number))


def unpacked(record, packed):
    empty = replace(record, turns=[], left=[])
    empty.unpack(packed)
    return empty


@pytest.mark.parametrize("number", range(6))
def test_a_game_survives_packing_and_verifies(number):
    record = played(number)
    assert unpacked(record, record.packed()) == record
    assert len(record.packed()) < 300
    assert verify(record, number) is None


def test_the_exported_form():
    state = GameState(Lexicon("few", {"SNOOKER"}), deal(0), bag="EKNOORS" + "AADIIOU" + "E" * 14)
    for text in ["8h SNOOKER", "exchange UOIIA", *["pass"] * 5]:
        state.make(state.judge(text))
    record = replace(record_of(state), faults=[Fault(0, (3,), "timeout", "late")])
    exported = unpacked(record, record.packed()).exported()
    assert exported.pop("turns")[:3] == [
        {"seat": 0, "rack": "EKNOORS", "move": "8H SNOOKER", "score": 82},
        {"seat": 1, "rack": "AADIIOU", "move": "exchange AIIOU", "score": 0},
        {"seat": 0, "rack": "EEEEEEE", "move": "pass", "score": 0},
    ]
    assert exported == {
        **{"format": 2, "rules": "crossword", "tournament": "league", "game": 0, "deal": 0},
        **{"seats": ["ann", "bob"], "left": ["EEEEEEE", "ADEEEEE"], "totals": [75, -8], "sat_out": []},
        "faults": [{"seat": 0, "turn": 3, "kind": "timeout", "detail": "late"}],
    }
    assert record.outcomes() == [(75, 83, 1), (-8, -83, 0)]


def test_damaged_bytes_raise_what_the_store_expects():
    record = played(0)
    packed = record.packed()
    for damaged in (b"", packed[:-9], packed[1:], packed[:50] + bytes([packed[50] ^ 1]) + packed[51:]):
        with pytest.raises(ValueError, match="checksum"):
            unpacked(record, damaged)


def with_turn(record, index, **changes):
    turns = list(record.turns)
    turns[index] = turns[index]._replace(**changes)
    return replace(record, turns=turns)


def test_verifying_finds_each_kind_of_tampering():
    record = played(0)
    first, second = record.turns[0].move, record.turns[1].move
    tampered = {
        f"give turns[0].rack = {record.turns[0].rack}, not AEINRST": with_turn(record, 0, rack="AEINRST"),
        f"give turns[0].score = {first.score}, not 99": with_turn(record, 0, move=replace(first, score=99)),
        f"turn 1: seat 0: {second}": with_turn(record, 0, move=second),
        "has to move, and no move is stored": replace(record, turns=record.turns[:-1]),
        "but the game is over after": replace(
            record, turns=[*record.turns, record.turns[0]._replace(move=PASS)]
        ),
        "give left = ": replace(record, left=["", "Q"]),
        "turn 2: seat 1 gave no legal reply": replace(record, faults=[Fault(1, (2,), "illegal", "")]),
        "turn 1: seat 0 gave no legal reply": replace(record, sat_out=[SitOut(0, (1,))]),
    }
    for says, wrong in tampered.items():
        assert says in verify(wrong, 0)
