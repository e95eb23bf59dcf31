from itertools import combinations, product

import pytest

from arena.games.crossword.engine.core.parts import BAG_NOT_EMPTY
from arena.games.crossword.engine.kibitzer import Kibitzer, choice_of
from arena.games.crossword.engine.position import Position
from arena.games.crossword.engine.prepare import load_tables
from arena.games.crossword.moves import PASS, Exchange, Play
from arena.games.words.lexicon import Lexicon
from tests.crossword.engine.twin import all_plays, self_play
from tests.crossword.playing import board_after, common


def check(kibitzer, position, words):
    plays, choices = kibitzer.moves(position)
    found = {str(choice.move): choice.move for choice in choices if isinstance(choice.move, Play)}
    assert found == all_plays(position.board, position.rack, words), str(position.board)
    assert plays == len(found) == sum(isinstance(choice.move, Play) for choice in choices)


def test_every_play_of_some_positions_is_the_twins(kibitzer):
    for position, _ in list(self_play(kibitzer, common().words, 1))[::4]:
        check(kibitzer, position, common().words)


@pytest.mark.slow
def test_every_play_of_thousands_of_positions_is_the_twins(kibitzer):
    # A thinner list keeps the twin quick, and its games are longer.
    words = frozenset(word for n, word in enumerate(sorted(common().words)) if len(word) < 4 or n % 40 == 0)
    thin = Kibitzer(load_tables(Lexicon("thin", words)), kibitzer.leaves, kibitzer.model)
    positions = [position for number in range(44) for position, _ in self_play(thin, words, number)]
    assert len(positions) > 2000
    assert {position.rack.count("?") for position in positions} == {0, 1, 2}
    for position in positions:
        check(thin, position, words)


@pytest.mark.parametrize("rack", ["??E", "??SS", "?EES"])
def test_blanks_take_every_place_once(kibitzer, rack):
    check(kibitzer, Position(board_after("8G SEE"), rack), common().words)


def test_crowded_tables_and_words_of_fifteen_letters(kibitzer):
    words = frozenset("".join(word) for length in (2, 3, 7, 15) for word in product("AE", repeat=length))
    crowded = Kibitzer(load_tables(Lexicon("vowels", words)), kibitzer.leaves, kibitzer.model)
    position = Position(board_after("8B AEAEAEA", "8B AEAEAEAEEAEE"), "?AAE")
    check(crowded, position, words)
    assert len(crowded.moves(position, 1, by_score=True).choices[0].move.word) == 15


def test_the_best_move_is_the_first_of_all(kibitzer):
    for number in range(12):
        for position, _ in self_play(kibitzer, common().words, number):
            two = kibitzer.moves(position, 2).choices
            assert kibitzer.best(position) == next((one for one in two if one.move.tiles), two[0])


def test_the_machine_code_does_what_its_source_does_as_plain_python(kibitzer):
    core = kibitzer.core
    board, finder = core.board.Board(), core.finder.Finder()
    kibitzer.equip(finder, board)
    for position, _ in list(self_play(kibitzer, common().words, 5))[:15:3]:
        core.board.load_board.__wrapped__(board, core.encoded(str(position.board)))
        core.generator.find_best.__wrapped__(
            finder, board, core.rack_code(position.rack), BAG_NOT_EMPTY, True
        )
        assert choice_of(core, finder.best, position.board) == kibitzer.best(position)


def test_moves_are_in_order_with_their_sums_and_survive_coding(kibitzer):
    position = Position(board_after("8G SEE"), "??AELNN")
    choices = kibitzer.moves(position).choices
    assert len(choices) > 4096  # more than there is room for at first
    assert [one.equity for one in choices] == sorted((one.equity for one in choices), reverse=True)
    assert kibitzer.moves(position, 7).choices == choices[:7]
    for one in choices[::17]:
        assert one == kibitzer.appraise(position, one.move)
        assert (
            kibitzer.core.move_of(kibitzer.core.move_code(one.move), one.move.score, position.board)
            == one.move
        )
    swaps = {Exchange("".join(tiles)) for size in range(1, 8) for tiles in combinations(position.rack, size)}
    others = [one.move for one in choices if not isinstance(one.move, Play)]
    assert set(others) == {PASS, *swaps} and len(others) == len(swaps) + 1


def test_there_is_no_exchange_from_a_bag_of_six(kibitzer):
    seen = set()
    for number in range(12):
        for position, _ in self_play(kibitzer, common().words, number):
            if position.bag in (6, 7):
                seen.add(position.bag)
                swaps = any(isinstance(one.move, Exchange) for one in kibitzer.moves(position).choices)
                assert swaps == (position.bag == 7)
    assert seen == {6, 7}
