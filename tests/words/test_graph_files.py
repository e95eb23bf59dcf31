import os
import random
from functools import partial

import pytest

from arena.errors import ArenaError
from arena.games.words.graph_files import graph_words, read_klv
from arena.games.words.rules import Layout
from arena.games.words.shipped_rules import TILE_SETS
from tests.words.graphs import coded, klv, kwg, packed, quackle

ENGLISH, SPANISH = TILE_SETS["english"], TILE_SETS["spanish"]
WORDS = ["A", "AÑO", "AÑOS", "CA[RR]O", "CA[RR]OS", "[CH]E", "[CH]ICO", "[LL]AVE", "ZOO"]
CODED = coded(WORDS, SPANISH)
LEAVES = {"?": 25.5, "??": 40.0, "?AS": 33.25, "A": 1.0, "A[CH]": -2.5, "[CH]": -3.0, "Z": 2.0}
CODED_LEAVES = dict(zip(coded(LEAVES, SPANISH), LEAVES.values(), strict=True))
FILES = {
    "both.kwg": kwg(CODED),
    "dawg.kwg": kwg(CODED, gaddag=False),
    "gaddag.KWG": kwg(CODED, dawg=False),
    "big.kbwg": kwg(CODED, big=True),
    "old.dawg": quackle(CODED),
    "new.dawg": quackle(CODED, [tile.name for tile in SPANISH.tiles]),
    "leaves.klv2": klv(CODED_LEAVES),
}


def read(path, data):
    path.write_bytes(data)
    return read_klv(path, SPANISH) if ".klv" in path.name else graph_words(path, SPANISH, Layout())


@pytest.mark.parametrize("name", list(FILES)[:-1])
def test_a_graph_gives_its_words(tmp_path, chosen, name):
    assert sorted(map(SPANISH.written, read(tmp_path / name, FILES[name]))) == sorted(WORDS)
    lexicon, _ = chosen(wordlist=name, tiles="spanish")
    assert lexicon.text == chosen(wordlist="\n".join(WORDS), tiles="spanish")[0].text


def test_quackles_own_alphabet_is_respelled_in_the_tiles(chosen):
    data = quackle([(3, 2, 1), (1, 3)], "ÉAT")
    assert chosen(wordlist=data, suffix=".dawg", tiles="french")[0].words == {"TAE", "ET"}


@pytest.mark.parametrize("wide", [True, False])
def test_leaves_are_matched_with_their_values(tmp_path, wide):
    leaves = read(tmp_path / ("leaves.klv2" if wide else "leaves.klv"), klv(CODED_LEAVES, wide))
    assert {SPANISH.written(leave): value for leave, value in leaves.items()} == LEAVES


def test_files_of_a_longer_alphabet_are_refused(tmp_path, chosen):
    with pytest.raises(ArenaError, match=r"more letters than the 26 .* `tiles: SET`"):
        chosen(wordlist=FILES["both.kwg"], suffix=".kwg")
    (tmp_path / "es.klv2").write_bytes(FILES["leaves.klv2"])
    with pytest.raises(ArenaError, match="a set with more letters"):
        read_klv(tmp_path / "es.klv2", ENGLISH)


@pytest.mark.parametrize(
    ("made_with", "read_with"), [("english", "german"), ("catalan", "english"), ("french", "norwegian")]
)
def test_a_graph_in_another_alphabet_is_not_read_as_nonsense(chosen, made_with, read_with):
    tiles, dice = TILE_SETS[made_with], random.Random(1)
    words = coded(["".join(dice.sample(tiles.bag, 6)) for _ in range(1000)], tiles)
    load = partial(chosen, wordlist=kwg(words, gaddag=False), suffix=".kwg")
    assert len(load(tiles=made_with)[0].words) > 900
    with pytest.raises(ArenaError, match=f"numbers its letters as the {made_with.title()} tiles do"):
        load(tiles=read_with)


ROOT = (0, False, True, 1)
DOUBLING = [
    (code, True, code == 2, 2 * level + 3 if level < 49 else 0) for level in range(50) for code in (1, 2)
]


@pytest.mark.parametrize(
    ("name", "data", "problem"),
    [
        ("a.kwg", b"", "past its end"),
        ("a.kwg", b"cat\ndog\n", "no .kwg file"),
        ("a.kwg", packed([ROOT, (1, True, True, 1)]), "a loop"),
        ("a.kwg", packed([ROOT, *DOUBLING]), "more than the limit"),
        ("a.kwg", packed([ROOT, (1, True, False, 0), (1, True, True, 0)]), "a word twice"),
        ("a.kwg", packed([ROOT, (1, False, True, 0)]), "ends in no word"),
        ("a.dawg", b"cdwg" + bytes(40), "as Quackle's"),
        ("a.klv2", klv({(1,): float("nan")}), "no leave can have"),
        ("a.klv2", klv({(2, 1): 1.0}), "out of order"),
    ],
)
def test_damage_is_named(tmp_path, name, data, problem):
    with pytest.raises(ArenaError, match=problem):
        read(tmp_path / name, data)


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_is_cut_short_is_refused(tmp_path, name):
    for length in range(0, len(FILES[name]), 2):
        with pytest.raises(ArenaError, match="damaged"):
            read(tmp_path / name, FILES[name][:length])


@pytest.mark.parametrize("name", FILES)
def test_a_scrambled_file_is_refused_or_stays_small(tmp_path, name):
    dice, refused = random.Random(name), 0
    for _ in range(int(os.environ.get("FUZZ_ROUNDS", "150"))):
        data = bytearray(FILES[name])
        for _ in range(dice.randint(1, 4)):
            place = dice.randrange(len(data))
            data[place] = dice.choice([data[place] ^ 1 << dice.randrange(8), dice.randrange(256), 0])
        try:
            assert len(read(tmp_path / name, data)) < 1000
        except ArenaError:
            refused += 1
    assert refused > 30
