import pytest

from arena.errors import ArenaError
from arena.games.crossword.views.gcg import write_gcg
from arena.games.words.lexicon import Lexicon
from tests.crossword.playing import common, played

EMPTY = "/".join(["15"] * 15) + " EKNOORS/ 0/0 0"


def test_a_list_that_we_do_not_have_is_not_replaced_unasked(crossword, tmp_path):
    (tmp_path / "game.gcg").write_text("#lexicon CSW24\n>a: EKNOORS 8H SNOOKER +82 82\n")
    (tmp_path / "many.cgp").write_text(f"{EMPTY} lex CSW24;\n")
    for arguments in (
        ["review", "game.gcg"],
        ["moves", "--gcg", "game.gcg", "--turn", 1],
        ["moves", "--cgp", f"{EMPTY} lex CSW24;"],
        ["moves", "--cgp", f"{EMPTY} -lex CSW24 -bb 50"],
        ["moves", "--positions", "many.cgp"],
    ):
        with pytest.raises(
            ArenaError, match=r"word list `CSW24`, which .*`arena words add CSW24 FILE`.* --wordlist FILE"
        ):
            crossword(*arguments, wordlist=None)
        assert crossword(*arguments, wordlist="common")


def test_positions_of_different_lists_are_refused(crossword, tmp_path):
    (tmp_path / "many.cgp").write_text(f"{EMPTY}\n{EMPTY} lex common;\n")
    with pytest.raises(ArenaError, match=r"line 2: .* `common`, and another for `standard`"):
        crossword("moves", "--positions", "many.cgp", wordlist=None)


def test_an_exported_game_opens_on_its_own_list(crossword, tmp_path):
    (tmp_path / "games").mkdir()
    game, words = tmp_path / "games/game.gcg", tmp_path / "games/club words.txt"
    arguments = "moves", "--gcg", game, "--turn", 3
    game.write_text(write_gcg(played(0), common()))
    answer = crossword(*arguments, wordlist="common")
    assert crossword(*arguments, wordlist=None) == answer

    game.write_text(write_gcg(played(0), Lexicon(words.name, common().words)))
    with pytest.raises(ArenaError, match=r"`club words\.txt`, which the arena does not have"):
        crossword(*arguments, wordlist=None)
    words.write_text("AT\n")
    with pytest.raises(ArenaError, match="was played with other words"):
        crossword(*arguments, wordlist=None)
    words.write_bytes(common().text)
    assert crossword(*arguments, wordlist=None) == answer


def test_the_printed_cgp_line_is_the_same_position_on_the_same_list(crossword, tmp_path):
    flags = "--rack", "AEINRST", "--after", "8H ZOO"
    [line] = [one for one in crossword("moves", *flags, as_json=False).splitlines() if one.startswith("CGP:")]
    (tmp_path / "one.cgp").write_text(line)
    answer = crossword("moves", *flags)
    assert crossword("moves", "--cgp", line, wordlist=None) == answer
    assert crossword("moves", "--positions", "one.cgp", wordlist=None) == [answer]
