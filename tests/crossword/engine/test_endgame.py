from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from arena.errors import ArenaError
from arena.games.crossword.engine.endgame import Budget, Endgame, reply_to
from arena.games.crossword.engine.formats.cgp import write_cgp
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.last_tile import weigh_draws
from arena.games.crossword.engine.prepare import load_tables
from arena.games.crossword.moves import PASS
from arena.games.crossword.rules import judge
from arena.games.crossword.tiles import without
from arena.games.words.lexicon import Lexicon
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


def test_with_one_tile_in_the_bag_each_draw_is_an_endgame(kibitzer, crossword):
    position = next(positions(kibitzer, lambda p: p.bag == 1))
    prospects = weigh_draws(kibitzer, Endgame(kibitzer), position, Budget(6000))
    best = prospects.ranked[0]
    assert {draw.tile: draw.ways for draw in best.draws} == Counter(position.unseen)
    assert best.value == pytest.approx(sum(draw.value * draw.ways for draw in best.draws) / 8)
    finals = [position.spread + draw.value for draw in best.draws for _ in range(draw.ways)]
    assert best.win == (sum(final > 0 for final in finals) + finals.count(0) / 2) / 8
    assert not prospects.exact
    assert len(crossword("endgame", "--cgp", write_cgp(position), "--time", "20ms")["line"]) == 1
    assert "by the tile" in crossword(
        "endgame", "--cgp", write_cgp(position), "--time", "20ms", as_json=False
    )


@pytest.mark.slow
def test_proved_draws_have_the_values_of_plain_minimax(kibitzer):
    words = frozenset(["IF", "OF", "UP", "BY", "MY", "WE", "OX", "GO"])  # so few that full racks are searched
    sparse = Kibitzer(load_tables(Lexicon("sparse", words)), kibitzer.leaves, kibitzer.model)
    position = next(positions(kibitzer, lambda p: p.bag == 1 and sparse.moves(p, 1).plays > 1))
    prospects = weigh_draws(sparse, Endgame(sparse), position, Budget())
    assert prospects.exact and len(prospects.ranked) == sparse.moves(position, 1).plays
    for move, _, _, draws in prospects.ranked[:2]:
        for draw in draws:
            after = position.after(move, without(position.unseen, draw.tile))
            assert draw.value == move.score - minimax(after, words)


def test_a_full_bag_and_a_short_rack_are_refused(kibitzer, crossword):
    with pytest.raises(ArenaError, match="the bag has 86 tiles"):
        crossword("endgame", "--rack", "AEINRST")
    position = next(positions(kibitzer, lambda p: p.is_endgame and len(p.rack + p.unseen) > 12))
    with pytest.raises(ArenaError, match="lacks at least"):
        crossword("endgame", "--cgp", write_cgp(replace(position, rack=position.rack[:2])))
