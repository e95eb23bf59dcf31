import subprocess
import sys
from pathlib import Path

import pytest

from arena.games.crossword.rules import WORD_RULES
from arena.games.words.loading import load_wordlist
from arena.paths import shipped


@pytest.mark.parametrize(("name", "count", "twos"), [("standard", 248_085, 107), ("common", 40_200, 63)])
def test_the_shipped_lists_are_as_the_manual_says(name, count, twos):
    words = load_wordlist(name, Path(), WORD_RULES)[0].words
    lengths = list(map(len, words))
    assert (len(words), lengths.count(2), min(lengths), max(lengths)) == (count, twos, 2, 15)
    assert {"OX", "HM", "CHARACTERISTICS"} <= words and words.isdisjoint({"GE", "YS", "KG", "LONDON"})
    assert ("QI" in words) == (name == "standard")


@pytest.mark.slow
@pytest.mark.skipif(not Path("/usr/share/dict/scowl").is_dir(), reason="needs Debian's scowl package")
def test_the_script_makes_the_shipped_lists(tmp_path):
    subprocess.run([sys.executable, shipped("wordlists") / "make.py", "--out", tmp_path], check=True)
    for name in ("standard", "common"):
        made = (tmp_path / "crossword" / f"{name}.txt").read_bytes()
        assert made == load_wordlist(name, Path(), WORD_RULES)[0].text
