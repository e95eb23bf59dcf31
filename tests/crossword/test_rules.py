import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.games.crossword.moves import PASS, Exchange, IllegalMove, Reason, coordinate
from arena.games.crossword.rules import judge
from arena.games.crossword.tiles import full_bag, value
from arena.games.words.house_rules import USUAL
from tests.crossword import twin
from tests.crossword.playing import board_after, played

WORDS = {"SNOOKER", "SNOOKERS", "AS", "OH", "NO", "OX", "SO", "ON", "AT"}
SNOOKER = board_after("8H SNOOKER")


def test_the_board_and_the_tiles_are_the_usual_ones():
    bag = full_bag(USUAL)
    assert list(USUAL.board) == twin.PREMIUMS
    assert (len(bag), bag.count("?"), value(bag, USUAL)) == (100, 2, 187)


@pytest.mark.parametrize(
    ("before", "move", "score"),
    [
        ([], "8H SNOOKER", 82),
        ([], "8H SNOOkER", 62),
        (["8H SNOOKER"], "8H SNOOKERS", 36),
        (["8H SNOOKER"], "9I OH", 14),
        (["8H SNOOkER"], "L8 KA", 1),
        (["8E CRATE"], "E5 QUICKLY", (10 + 1 + 1 + 3 + 5 + 1 + 4) * 4),
        (["8H TEN", "H2 DELIGHT", "H1 ADELIGHT"], "1A OXYPHENA", (1 + 8 + 4 + 6 + 4 + 1 + 1 + 1) * 3 + 50),
    ],
)
def test_scores_worked_by_hand(before, move, score):
    assert judge(board_after(*before), move).score == score


@pytest.mark.parametrize(
    "text",
    [
        "8H SNOOKERS",
        "8h snookerS",
        "8H (SNOOKER)S",
        "8H [SNOOKER]S",
        "8H .......S",
        "8H (sn)..K(E)RS",
        "O8 S",
    ],
)
def test_every_way_of_writing_a_play_is_the_same_play(text):
    play = judge(SNOOKER, text, "AS", WORDS)
    assert (str(play), play.placed, play.tiles, play.score) == ("8H SNOOKERS", ".......S", "S", 36)


def test_one_tile_is_written_across_if_it_makes_a_word_across():
    board = board_after("8H SNOOKER", "H7 AS")
    assert str(judge(board, "I7 ON")) == str(judge(board, "7H AO")) == "7H AO"
    assert str(judge(SNOOKER, "7H A")) == "H7 AS"


def test_exchanges_and_passes():
    assert judge(SNOOKER, " Exchange  u?a ", "?AEU", WORDS, bag=7) == Exchange("?AU")
    assert judge(SNOOKER, "PASS", "A", WORDS, bag=0) == PASS


@pytest.mark.parametrize(
    ("board", "text", "reason", "says"),
    [
        (SNOOKER, "", Reason.UNREADABLE, "the move is missing"),
        (SNOOKER, "SNOOKERS", Reason.UNREADABLE, "'SNOOKERS' is not a move"),
        (SNOOKER, "9I O?", Reason.UNREADABLE, "a blank as its letter in lower case"),
        (SNOOKER, "9I O\x1b[2J", Reason.UNREADABLE, r"'O\x1b[2J' has '\x1b'"),
        (SNOOKER, "9I ÖH", Reason.UNREADABLE, "has 'Ö'"),
        (SNOOKER, "exchange AAAAAAAA", Reason.UNREADABLE, "name 1 to 7 tiles"),
        (SNOOKER, "0H AT", Reason.OFF_THE_BOARD, "there is no square 0H"),
        (SNOOKER, "P1 AT", Reason.OFF_THE_BOARD, "there is no square P1"),
        (SNOOKER, "8H SNOOKERED", Reason.OFF_THE_BOARD, "runs past column O"),
        (SNOOKER, "H15 AT", Reason.OFF_THE_BOARD, "runs past row 15"),
        (SNOOKER, "H7 AT", Reason.SQUARE_TAKEN, "puts T on H8, which holds S"),
        (SNOOKER, "H7 (A)S", Reason.SQUARE_EMPTY, "through H7, which is empty"),
        (SNOOKER, "8O S", Reason.NOT_WHOLE, "which is 8H SNOOKERS"),
        (SNOOKER, "8H SNOOKER", Reason.NO_TILE, "places no tile"),
        (board_after(), "8H A", Reason.ONE_LETTER, "no word of two letters"),
        (board_after(), "8I AT", Reason.MISSES_CENTRE, "must cover H8"),
        (SNOOKER, "1A AT", Reason.NOT_TOUCHING, "touches no tile"),
        (SNOOKER, "J8 OX", Reason.NOT_ON_RACK, "needs X beyond the rack AHOQST"),
        (SNOOKER, "9I oH", Reason.NOT_ON_RACK, "needs ? beyond"),
        (SNOOKER, "exchange QQ", Reason.NOT_ON_RACK, "needs Q beyond"),
        (SNOOKER, "H8 SQ", Reason.NOT_A_WORD, "makes SQ, which is not"),
        (SNOOKER, "9H AT", Reason.NOT_A_WORD, "SA (the cross word at H8) and NT (the cross word at I8)"),
    ],
)
def test_an_illegal_move_says_exactly_why(board, text, reason, says):
    with pytest.raises(IllegalMove) as illegal:
        judge(board, text, "AHOQST", WORDS)
    assert illegal.value.reason == reason and says in str(illegal.value)


def test_an_exchange_needs_seven_in_the_bag():
    with pytest.raises(IllegalMove, match="it has 6") as illegal:
        judge(SNOOKER, "exchange A", "A", WORDS, bag=6)
    assert illegal.value.reason == Reason.BAG_TOO_LOW


@given(st.text(max_size=30) | st.from_regex(r"(8H|H7|9i|exchange) [A-Za-z.()\[\]?]{0,20}", fullmatch=True))
def test_any_text_is_a_move_or_has_one_line_of_reason(text):
    try:
        move = judge(SNOOKER, text)
    except IllegalMove as illegal:
        assert "\n" not in str(illegal) and len(str(illegal)) < 600
    else:
        assert judge(SNOOKER, str(move)) == move


class MostWords:
    def __contains__(self, word):
        return word.isupper() and sum(word.encode()) % 7 != 0


@settings(max_examples=40)
@given(st.integers(0, 3), st.integers(0, 25), st.randoms(use_true_random=True))
def test_legality_and_score_match_the_twin(game, turns, dice):
    board = played(game).board(turns)
    old = twin.tiles_of(board.rows)
    for _ in range(250):
        row, column, across = dice.randrange(15), dice.randrange(15), dice.random() < 0.5
        squares = [(row, column + n) if across else (row + n, column) for n in range(dice.randint(1, 10))]
        new = {square: dice.choice("AEKQZDex") for square in squares if square not in old}
        expected = twin.result(old, new, MostWords())
        whole = twin.run(old | new, squares[0], twin.ACROSS if across else twin.DOWN)
        text = f"{coordinate(*whole[0], across)} {''.join(map((old | new).get, whole))}"
        try:
            play = judge(board, text, None, MostWords())
        except IllegalMove:
            assert expected is None, text
        else:
            assert (str(play), play.score) == expected
            assert {(row, column): letter for row, column, letter in play.squares()} == new
