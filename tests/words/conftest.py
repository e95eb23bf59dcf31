import pytest

from arena.games.auction.game import GAME
from arena.games.words.loading import load_wordlist
from arena.games.words.rules import Layout


@pytest.fixture
def load(tmp_path):
    def load(content, name="list.txt", rules=GAME.words, **layout):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        lexicon, notes = load_wordlist(name, tmp_path, rules, Layout(**layout))
        return lexicon.words, " ".join(notes)

    return load
