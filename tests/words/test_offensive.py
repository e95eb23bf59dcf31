import os
import subprocess
import sys

import pytest

from arena.games.auction.hints import suggested_word
from arena.games.words.lexicon import Lexicon
from arena.games.words.offensive import is_offensive, masked


@pytest.mark.parametrize("word", ["WOP", "wops", "KRAUtS", "DAGOES", "COOLIES", "GYPPED", "SHITTIER"])
def test_a_listed_word_is_known_in_any_case_and_inflection(word):
    assert is_offensive(word)
    assert masked(word) == "*" * len(word)


@pytest.mark.parametrize("word", ["SNIGGER", "SPICES", "SPICED", "SPIKES", "JAPES", "SWANK", "MISHIT", ""])
def test_a_word_that_only_looks_like_one_is_not(word):
    assert masked(word) == word


def test_a_suggestion_is_an_anagram_or_else_the_next_best_word():
    assert suggested_word(Lexicon("", ["KRAUTS", "KURTAS", "TUSK"]), "KRAUTSV") == "KURTAS"
    assert suggested_word(Lexicon("", ["KRAUTS", "TUSK"]), "KRAUTSV") == "TUSK"
    assert suggested_word(Lexicon("", ["KRAUTS"]), "KRAUTSV") is None


def test_a_player_can_ask_for_every_word():
    code = "from arena.games.words.offensive import masked; print(masked('WOP'))"
    environment = os.environ | {"ARENA_OFFENSIVE_WORDS": "show"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True) == "WOP\n"
