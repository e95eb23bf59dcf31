from pathlib import Path

import pytest

from arena.games.auction.engine.prepare import load_leaves
from arena.games.auction.game import WORDS
from arena.games.words.loading import load_wordlist


@pytest.fixture(scope="session")
def lexicon():
    return load_wordlist("standard", Path(), WORDS)[0]


@pytest.fixture(scope="session")
def leaves(lexicon):
    return load_leaves(lexicon)
