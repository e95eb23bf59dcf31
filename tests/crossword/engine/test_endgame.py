from dataclasses import replace
from itertools import count, islice

import pytest
from numpy import sign

from arena.errors import ArenaError
from arena.games.crossword.engine.endgame import Budget, Endgame, reply_to
from arena.games.crossword.engine.formats.cgp import write_cgp
from arena.games.crossword.moves import PASS
from arena.games.crossword.rules import judge
from tests.crossword.engine.twin import minimax, self_play
from tests.crossword.playing import common


def positions(kibitzer, wanted, first=0):
    for number in count(first):
        yield from (
            position for position, _ in self_play(kibitzer, common().words, number) if wanted(position)
        )


def small(kibitzer, tiles):
    return positions(
        kibitzer, lambda p: p.is_endgame and len(p.rack + p.unseen) <= tiles and "?" not in p.rack + p.unseen
    )


def replayed(position, line):
    """What the line gains, by the referee. It must end the game, and no sooner."""
    gain = 0
    for ply, text in enumerate(line):
        move = judge(position.board, str(text), position.rack, common().words, 0)
        assert position.ends_game(move) == (ply == len(line) - 1)
        gain += (-1) ** ply * Endgame.gain(position, move)
        position = reply_to(position, move)
    return gain


def check_against_minimax(kibitzer, tiles, cases):
    endgame, lines = Endgame(kibitzer, memory_bits=8), []  # so small that positions displace each other
    for case, position in zip(range(cases), small(kibitzer, tiles), strict=False):
        position = replace(position, scoreless=(0, 5, 4)[case % 3])
        solution = endgame.solve(position, Budget())
        assert solution.exact
        assert solution.value == minimax(position, common().words), write_cgp(position)
        assert replayed(position, solution.line) == solution.value
        lines.append(solution.line)
    return lines


def test_small_endgames_have_the_value_of_plain_minimax(kibitzer):
    lines = check_against_minimax(kibitzer, 3, 30)
    assert any(line[-1] == PASS and len(line) > 5 for line in lines)  # both are stuck
    assert any(PASS in line and line[-1] != PASS for line in lines)


@pytest.mark.slow
def test_larger_endgames_have_the_value_of_plain_minimax(kibitzer):
    assert max(map(len, check_against_minimax(kibitzer, 4, 60))) > 3


def test_a_search_that_is_cut_short_says_so_and_its_line_is_still_true(kibitzer, crossword):
    position = next(positions(kibitzer, lambda p: p.is_endgame and len(p.rack + p.unseen) > 12))
    answer = crossword("endgame", "--cgp", write_cgp(position), "--time", "1ms")
    assert answer["exact"] is False
    assert replayed(position, answer["line"]) == answer["value"]
    assert "Time ran out before a proof" in crossword(
        "endgame", "--cgp", write_cgp(position), "--time", "1ms", as_json=False
    )


def test_the_same_work_gives_the_same_answer(kibitzer):
    position = next(positions(kibitzer, lambda p: p.is_endgame and len(p.rack + p.unseen) > 12))
    used = Endgame(kibitzer)
    used.look(next(small(kibitzer, 6)), Budget(2000))
    used.forget()
    assert used.look(position, Budget(3000)) == Endgame(kibitzer).look(position, Budget(3000))


def test_the_command_gives_a_proved_line(kibitzer, crossword):
    position = next(small(kibitzer, 4))
    answer = crossword("endgame", "--cgp", write_cgp(position))
    assert answer["exact"] and answer["value"] == replayed(position, answer["line"])
    assert "This is exact" in crossword("endgame", "--cgp", write_cgp(position), as_json=False)


def test_a_given_move_is_valued_beside_the_best(kibitzer, crossword):
    position = next(small(kibitzer, 4))
    answer = crossword("endgame", "--cgp", write_cgp(position), "--move", "pass")
    [passing] = [one for one in answer["candidates"] if one["move"] == "pass"]
    assert passing["exact"] and passing["value"] == -minimax(reply_to(position, PASS), common().words)
    assert answer["candidates"][0]["value"] == answer["value"] >= passing["value"]


@pytest.mark.slow
def test_leaving_out_hopeless_moves_changes_no_value(kibitzer):
    """Each move at the root is searched apart, so none is left out there, and each line meets the referee."""
    for position in islice(small(kibitzer, 8), 25):
        endgame = Endgame(kibitzer)
        best = endgame.solve(position, Budget())
        values = [
            endgame.value_of(position, each.move, Budget()).value for each in kibitzer.moves(position).choices
        ]
        assert best.value == max(values) == replayed(position, best.line), write_cgp(position)


def test_who_wins_is_proved_without_the_value(kibitzer):
    for position in islice(small(kibitzer, 8), 4):
        value = Endgame(kibitzer).look(position, Budget()).value
        for final in (-1, 0, 1):
            level = replace(position, totals=(final - value, 0))
            assert sign(level.spread + Endgame(kibitzer).decide(level, Budget())) == final


def test_a_full_bag_and_a_short_rack_are_refused(kibitzer, crossword):
    with pytest.raises(ArenaError, match="the bag has 86 tiles"):
        crossword("endgame", "--rack", "AEINRST")
    position = next(positions(kibitzer, lambda p: p.is_endgame and len(p.rack + p.unseen) > 12))
    with pytest.raises(ArenaError, match="lacks at least"):
        crossword("endgame", "--cgp", write_cgp(replace(position, rack=position.rack[:2])))
