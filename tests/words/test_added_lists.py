import pytest
from click.testing import CliRunner

from arena.errors import ArenaError
from arena.games.auction.game import WORDS
from arena.games.words.command import command
from arena.games.words.registry import registered
from arena.games.words.shipped_rules import TILE_SETS
from tests.words.graphs import klv

LISTED = "a\nchico\nniño\nferrocarriles\n"


@pytest.fixture
def words(tmp_path, monkeypatch):
    """`arena words`, once a Spanish list has been added."""

    def words(*arguments):
        return CliRunner().invoke(command, arguments, catch_exceptions=False).output

    monkeypatch.chdir(tmp_path)
    (tmp_path / "es.txt").write_text(LISTED, "utf-8")
    (tmp_path / "es.klv2").write_bytes(klv({(1,): 2.0}))
    words("add", "Club2", "es.txt", "--tiles", "spanish", "--leaves", "es.klv2")
    return words


def test_a_name_serves_both_games_with_its_tiles_and_leaves(words, chosen, tmp_path):
    (tmp_path / "es.txt").unlink()
    lexicon, _ = chosen(wordlist="CLUB2")
    assert lexicon.label == chosen(wordlist=LISTED, tiles="spanish")[0].label | {"name": "Club2"}
    assert lexicon.leaves.read_bytes() == (tmp_path / "es.klv2").read_bytes()
    assert chosen(WORDS, wordlist="club2")[0].text.decode().split() == ["A", "NIÑO", "[CH]ICO"]


def test_other_tiles_respell_it_and_lose_its_leaves(words, chosen):
    lexicon, note = chosen(wordlist="club2", tiles="english")
    assert (lexicon.words, lexicon.leaves) == ({"CHICO", "NINO", "FERROCARRILES"}, None)
    assert "added with other tiles" in note


def test_a_file_of_that_name_comes_first(words, chosen, tmp_path):
    (tmp_path / "club2").write_text("cat\n")
    lexicon, note = chosen(wordlist="club2")
    assert lexicon.words == {"CAT"}
    assert "means the file here" in note


def test_it_is_listed_replaced_and_removed(words, arena, data_folder):
    assert arena("words", "list").stdout.splitlines()[1].split() == ["Club2", "4", "words", "spanish", "klv2"]
    words("add", "CLUB2", "es.txt", "--tiles", "french", "--replace")
    assert (registered("club2").tiles, registered("club2").leaves) == (TILE_SETS["french"], None)
    words("remove", "club2")
    assert "No lists yet" in words("list")
    assert list((data_folder / "words").iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("add club2 common", "already"),
        ("add Standard common", "is a shipped list"),
        ("add ../up common", "cannot be a list's name"),
        ("add club2 es.txt --replace", "is not English.*--tiles"),
        ("add club2 es.txt --replace --tiles spanish --leaves es.txt", "holds no leaves"),
        ("remove ..", "no list `..` has been added"),
    ],
)
def test_a_refusal_loses_nothing(words, arguments, problem):
    before = registered("club2")
    with pytest.raises(ArenaError, match=problem):
        words(*arguments.split())
    assert registered("club2") == before


@pytest.mark.parametrize("file", ["words.txt", "list.json"])
def test_a_damaged_copy_is_refused_and_can_be_replaced(words, chosen, data_folder, file):
    (data_folder / "words/club2" / file).write_text("[]\n")
    with pytest.raises(ArenaError, match=r"is damaged.*--replace"):
        chosen(wordlist="club2")
    words("add", "club2", "es.txt", "--tiles", "spanish", "--replace")
    assert len(chosen(wordlist="club2")[0].words) == 3
