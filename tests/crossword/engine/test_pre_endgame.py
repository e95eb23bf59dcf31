from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import comb
from statistics import fmean

import pytest

from arena.errors import ArenaError
from arena.games.crossword.engine.endgame import DEEPEST, Budget, Endgame
from arena.games.crossword.engine.formats.cgp import write_cgp
from arena.games.crossword.engine.kibitzer import Kibitzer
from arena.games.crossword.engine.pre_endgame import Effort, _Search, ways_to_lie, weigh_draws
from arena.games.crossword.engine.prepare import load_tables
from arena.games.crossword.engine.ranking import outcome
from arena.games.crossword.moves import PASS
from arena.games.crossword.tiles import without
from arena.games.words.lexicon import Lexicon
from tests.crossword.engine.test_endgame import positions
from tests.crossword.engine.twin import minimax

FEW = frozenset(["IF", "OF", "UP", "BY", "MY", "WE", "OX", "GO"])  # so few that full racks are searched


@pytest.fixture(scope="module")
def sparse(kibitzer):
    return Kibitzer(load_tables(Lexicon("sparse", FEW)), kibitzer.leaves, kibitzer.model)


def with_bag(kibitzer, bag):
    return next(positions(kibitzer, lambda p: p.bag == bag))


@pytest.mark.parametrize("bag", [1, 2, 3, 4])
def test_every_way_for_the_tiles_to_lie_counts_once(kibitzer, bag):
    position = with_bag(kibitzer, bag)
    for drawn in range(bag + 2):
        ways, taken = ways_to_lie(position, drawn), min(drawn, bag)
        assert ways.total() == comb(7 + bag, bag) * comb(bag, taken)
        assert {(len(tiles), len(rest)) for tiles, rest in ways} == {(taken, bag - taken)}
    known = replace(position, rival=position.unseen[bag:])
    assert ways_to_lie(known, 7) == {(position.unseen[:bag], ""): 1}


def test_with_one_tile_in_the_bag_each_draw_is_an_endgame(kibitzer):
    position = with_bag(kibitzer, 1)
    prospects = weigh_draws(kibitzer, Endgame(kibitzer), position, Budget(6000))
    best = prospects.ranked[0]
    assert {draw.tile: draw.ways for draw in best.draws} == Counter(position.unseen)
    assert best.value == pytest.approx(sum(draw.value * draw.ways for draw in best.draws) / 8)
    assert best.win == sum(outcome(position.spread + draw.value) * draw.ways for draw in best.draws) / 8
    assert not prospects.exact


@pytest.mark.parametrize("bag", [1, 4])
def test_the_command_ranks_with_the_given_moves_however_short_its_time(kibitzer, crossword, bag):
    position = with_bag(kibitzer, bag)
    flags = "endgame", "--cgp", write_cgp(position), "--time", "1ms", "--move", "pass"
    answer = crossword(*flags)
    wins = [one["win"] for one in answer["candidates"]]
    assert wins == sorted(wins, reverse=True) and answer["line"] == [answer["candidates"][0]["move"]]
    assert [one["sure"] for one in answer["candidates"] if one["move"] == "pass"] == [False]
    assert "each player chooses" in " ".join(crossword(*flags, as_json=False).split())
    known = crossword(*flags, "--rival-rack", position.unseen[bag:])
    assert {draw["tile"] for draw in known["candidates"][0]["draws"]} <= {
        "".join(tiles) for size in range(bag) for tiles in combinations(position.unseen[:bag], size + 1)
    }
    with pytest.raises(ArenaError, match="the bag has 5 tiles"):
        crossword("endgame", "--cgp", write_cgp(with_bag(kibitzer, 5)))


def test_no_player_is_shown_a_tile_that_it_cannot_see(kibitzer, monkeypatch):
    position = replace(with_bag(kibitzer, 2), rival="")
    chosen_for, searched = [], []
    for owner, name, seen in (
        (kibitzer, "best", chosen_for),
        (kibitzer, "moves", chosen_for),
        (Endgame, "_root", searched),
    ):
        monkeypatch.setattr(owner, name, _noting(getattr(owner, name), seen))
    weigh_draws(kibitzer, Endgame(kibitzer), position, Budget(15_000), [PASS])
    assert any(one.rack != position.rack and one.bag for one in chosen_for)
    assert all(len(one.unseen) == 7 + one.bag and not one.rival for one in chosen_for if one.bag)
    assert searched and not any(one.bag for one in searched)


def _noting(function, seen):
    def noted(*arguments):
        seen.extend(argument for argument in arguments if hasattr(argument, "unseen"))
        return function(*arguments)

    return noted


def with_this_bag(sparse, position, move, bag):
    """The win and the gain, if all follow the kibitzer while they are guessing."""
    rival = without(position.unseen, bag)
    if move == PASS and position.scoreless == 5:
        gain = position.value(rival) - position.value(position.rack)
        return outcome(position.spread + gain), gain
    turned = position.after(move, rival)
    if len(move.tiles) >= len(bag):
        gain = move.score - minimax(turned, FEW)
        return outcome(position.spread + gain), gain
    answer = sparse.best(turned).move
    rests = map("".join, combinations(bag, len(bag) - len(move.tiles)))
    win, gain = map(fmean, zip(*(with_this_bag(sparse, turned, answer, rest) for rest in rests), strict=True))
    return 1 - win, move.score - gain


@pytest.mark.slow
@pytest.mark.parametrize("bag", [1, 2, 3])
def test_every_move_has_the_figures_of_plain_enumeration(kibitzer, sparse, bag):
    position = next(positions(kibitzer, lambda p: p.bag == bag and 0 < sparse.moves(p, 1).plays < 4))
    # The rival has few racks, which keeps plain minimax short.
    position = replace(position, totals=(0, 0), scoreless=4, rival=position.unseen[bag + 1 :])
    prospects = weigh_draws(sparse, Endgame(sparse), position, Budget())
    assert prospects.exact and len(prospects.ranked) == sparse.moves(position, 1).plays + 1
    plain = _Search(sparse, Endgame(sparse), Budget())
    for move in (each.move for each in prospects.ranked):
        one = plain.prospect(position, move, Effort(depth=DEEPEST))
        bags = map("".join, combinations(position.unseen[: bag + 1], bag))
        due = [with_this_bag(sparse, position, one.move, tiles) for tiles in bags]
        assert (one.win, one.value) == pytest.approx(tuple(map(fmean, zip(*due, strict=True))))
