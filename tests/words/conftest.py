import pytest

from arena.games.auction.game import GAME
from arena.games.crossword.rules import WORD_RULES
from arena.games.words.choosing import choose
from arena.games.words.loading import load_wordlist
from arena.games.words.rules import Layout


@pytest.fixture
def load(tmp_path):
    def load(content, name="list.txt", rules=GAME.words, **layout):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        lexicon, notes = load_wordlist(name, tmp_path, rules, Layout(**layout))
        return lexicon.words, " ".join(notes)

    return load


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("ARENA_DATA", str(folder))
    return folder


@pytest.fixture
def chosen(tmp_path):
    """The list and the notes that these roster keys give. A value in bytes or with a line end is a file."""

    def chosen(rules=WORD_RULES, suffix=".txt", **keys):
        for key, value in keys.items():
            if isinstance(value, bytes) or "\n" in value:
                keys[key] = key + (suffix if key == "wordlist" else ".txt")
                (tmp_path / keys[key]).write_bytes(value if isinstance(value, bytes) else value.encode())
        lexicon, notes = choose(keys, tmp_path, rules)
        return lexicon, " ".join(notes)

    return chosen
