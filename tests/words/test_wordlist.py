import bz2
import gzip
import lzma
import re
import subprocess
import sys
from pathlib import Path

import pytest

from arena.errors import ArenaError
from arena.games.auction.game import GAME
from arena.games.words import listing, unpack
from arena.games.words.loading import SHIPPED, load_wordlist
from arena.paths import shipped

WORDS = ["cat", "dog", "melee", "retains", "word", "zebra"]
EXPECTED = {word.upper() for word in WORDS}
CLEAN = "\n".join(WORDS) + "\n"
ACCENTED = CLEAN.replace("melee", "mêlée")


def each(line):
    return "".join(line.format(word=w, WORD=w.upper(), n=n) + "\n" for n, w in enumerate(WORDS, 1))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_list_is_in_the_form_that_bots_are_promised(name):
    lexicon, notes = load_wordlist(name, Path(), GAME.words)
    assert lexicon.text.decode() == "".join(f"{word}\n" for word in sorted(lexicon.words))
    assert all(re.fullmatch("[A-Z]{2,7}", word) for word in lexicon.words)
    assert notes == []


def test_standard_has_words_and_no_names_or_abbreviations():
    standard, common = (load_wordlist(name, Path(), GAME.words)[0].words for name in SHIPPED)
    assert {"MELEE", "CROUTON", "CWM", "NTH", "COLOR", "COLOUR", "QI"} <= standard
    assert not {"KB", "LN", "CSC", "KCAL", "LONDON", "NASA", "DONT"} & standard
    assert common < standard
    assert (len(standard), len(common)) == (68_508, 18_090)


@pytest.mark.slow
@pytest.mark.skipif(not Path("/usr/share/dict/scowl").is_dir(), reason="needs Debian's scowl package")
def test_the_script_makes_the_shipped_lists(tmp_path):
    subprocess.run([sys.executable, shipped("wordlists") / "make.py", "--out", tmp_path], check=True)
    for name in SHIPPED:
        assert (tmp_path / f"{name}.txt").read_bytes() == load_wordlist(name, Path(), GAME.words)[0].text


AS_FOUND = {
    "upper": CLEAN.upper(),
    "capitalised": CLEAN.title(),
    "mixed case": "cat\nDOG\nMelee\nretains\nWORD\nZebra",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "blank lines and padding": each("\n  {word}\t"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": ACCENTED.encode("utf-16"),
    "utf-16 without a mark": ACCENTED.encode("utf-16-be"),
    "latin-1": ACCENTED.encode("latin-1"),
    "combining accents": CLEAN.replace("melee", "me\u0302le\u0301e"),
    "gzip": gzip.compress(ACCENTED.encode("utf-16")),
    "bzip2": bz2.compress(CLEAN.encode(), 1),
    "xz": lzma.compress(CLEAN.encode()),
    "title": "Club words, 2019 edition\n\n" + CLEAN,
    "lower-case title": "my list\n" + CLEAN,
    "upper-case title": "OFFICIAL LIST\n=============\n" + CLEAN.upper(),
    "one-word title": "Lexicon\n" + CLEAN.upper(),
    "title above definitions": "Club Words (2019). 6 words.\n\n" + each("{WORD}\tsome thing [n -S]"),
    "a word as the title": "SOWPODS\n\n" + CLEAN.upper(),
    "a title shaped like the entries": "my word list\n\n" + each("{word} some thing"),
    "a blank line after the first word": CLEAN.replace("\n", "\n\n", 1),
    "a blank line after the first definition": each("{word} some thing").replace("\n", "\n\n", 1),
    "only the first defined": CLEAN.replace("cat", "cat a small animal"),
    "only the first counted": CLEAN.replace("cat", "cat 12"),
    "lower case, then upper": CLEAN.upper().replace("CAT", "cat"),
    "padded columns": each("{word}\ta thing").replace("cat", " cat "),
    "heading": "words\n" + CLEAN,
    "csv heading": "words,count\n" + each("{word},{n}"),
    "csv with the words second": "kind;words\n" + each("noun;{word}"),
    "csv with the words last": each('"a thing, or so",{word}'),
    "csv with line breaks in cells": each('{word},"one line\nanother"'),
    "a first entry in another case": each("{WORD}\ta thing").replace("CAT", "Cat"),
    "comments": "# top list\n" + each("{word}  # a note") + "#end",
    "quoted": each('"{word}",'),
    "single-quoted": each("'{word}'"),
    "curly quotes": each("“{word}”"),
    "definitions": each("{WORD} a thing that's defined, at length"),
    "short definitions": each("{word} noun"),
    "definitions after a colon": each("{word}: thing"),
    "one definition": CLEAN.replace("cat", "cat - a small animal"),
    "one plain definition": CLEAN.replace("dog", "dog an animal that barks"),
    "counts after": each("{word} {n}000"),
    "counts before": each("   {n}000 {word}"),
    "numbered": each("{n}. {word}"),
    "bullets": each("- {word}"),
    "marks": "cat%\ndog!\nmelee*\nretains#\nword+\nzebra%!\n",
    "one line": ", ".join(reversed(WORDS)),
    "several to a line": "cat dog melee\nretains word zebra\n",
    "json array": str(WORDS).replace("'", '"'),
    "json object": str(dict.fromkeys(WORDS, 1)).replace("'", '"'),
    "json records": "[" + each('{{"n": {n}, "word": "{word}"}},').rstrip(",\n") + "]",
    "ctrl-z": CLEAN + "\x1a",
}


@pytest.mark.parametrize("form", AS_FOUND)
def test_a_list_works_as_found(load, form):
    assert load(AS_FOUND[form])[0] == EXPECTED


def test_a_clean_list_needs_no_note(load):
    assert load(CLEAN) == (EXPECTED, "")


def test_the_note_counts_what_was_skipped_and_says_why(load):
    words, note = load("Aachen\n" + CLEAN + "NASA\ncat's\nelephants\nice cream\nx-ray\netc.\ncat\n")
    assert words == EXPECTED
    for part in (
        "6 words kept",
        "skipped 2 with capitals, as names (`Aachen`, ...)",
        "skipped 1 with an apostrophe",
        "skipped 1 longer than 7 letters",
        "skipped 3 with spaces, digits or other signs",
        "skipped 1 repeated",
    ):
        assert part in note


def test_word_is_kept_when_it_merely_comes_first(load):
    assert load("word\nzebra\ndog\nretains\nmelee\ncat\n")[0] == EXPECTED


def test_a_list_without_sevens_is_pointed_out(load):
    assert "nobody can earn the bonus" in load("cat\ndog\n")[1]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "list.txt", "it is empty"),
        ("elephants\ngiraffes\n", "list.txt", "skipped 2 longer than 7 letters"),
        ("3\ncat/SM\ndog/SM\nthe\n", "list.txt", "Hunspell"),
        ("2\ncat\ndog\n", "en.dic", "Hunspell"),
        (gzip.compress(CLEAN.encode())[:-9], "list.gz", "damaged"),
        (b"PK\3\4...", "list.xlsx", "save it as text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "list.txt", "not plain text"),
    ],
)
def test_an_unusable_list_gets_a_message(load, content, name, message):
    with pytest.raises(ArenaError, match=f"{name}.*{message}"):
        load(content, name)


def test_a_plain_list_called_dic_is_not_taken_for_hunspell(load):
    assert load(CLEAN, "custom.dic")[0] == EXPECTED


def test_a_missing_list_gets_a_suggestion(tmp_path):
    (tmp_path / "club.txt").write_text(CLEAN)
    with pytest.raises(ArenaError, match="Did you mean `standard`"):
        load_wordlist("Standrd", tmp_path, GAME.words)
    with pytest.raises(ArenaError, match=r"Did you mean .*club\.txt"):
        load_wordlist("club", tmp_path, GAME.words)


def test_lists_past_the_limits_are_refused(load):
    with pytest.raises(ArenaError, match="unpacks to more than the limit of 128 MB"):
        load(gzip.compress(b"a" * (unpack.MAX_BYTES + 1), 1))
    with pytest.raises(ArenaError, match="limit of 5,000,000 lines"):
        load("a\n" * (listing.MAX_ENTRIES + 1))
