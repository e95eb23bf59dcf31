"""A list is read rightly or refused, and a refusal names the setting that settles it."""

import json
from contextlib import suppress

import click
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import ArenaError
from arena.games.words.options import wordlist_options
from arena.games.words.rules import WordRules

WORDS = ["zebra", "cat", "melee", "dog"]
EXPECTED = {word.upper() for word in WORDS}


def each(line):
    keys = ("".join(sorted(word)) for word in WORDS)
    others = ("horse", "feline", "fight", "hound")
    rows = enumerate(zip(WORDS, keys, others, strict=True), 1)
    return "".join(line.format(n=n, word=word, key=key, other=other) + "\n" for n, (word, key, other) in rows)


ONE_READING = {
    "an object with a name": json.dumps({"name": "club", "words": WORDS}),
    "an object with one array": json.dumps({"name": "club", "version": 2, "data": WORDS}),
    "an array inside another object": json.dumps({"meta": {"by": "me"}, "data": {"words": WORDS}}),
    "an object inside `words`": json.dumps({"name": "club", "words": dict.fromkeys(WORDS, 1)}),
    "records under ids": json.dumps({f"w{n}": {"Word": word} for n, word in enumerate(WORDS)}),
    "keys with records": json.dumps({word: {"pos": "noun", "count": 1} for word in WORDS}),
    "keys with definitions": json.dumps({word: [f"a kind of {word}"] for word in WORDS}),
    "a comma after the last item": '{"name": "club", "words": ["zebra", "cat", "melee", "dog",],}',
    "JSON with a comment and a fence": "```json\n// club\n"
    + json.dumps({"v": "x", "words": WORDS})
    + "\n```",
    "a first row without its number": each("{word},{n}").replace("1", ""),
    "a first row with NaN": each("{word},{n}").replace("1", "NaN"),
    "a list from Python": str(WORDS),
    "a list from Python on several lines": str(WORDS).replace(", ", ",\n "),
    "sounds between slashes": "word,type,sound\n" + each("{word},noun,/{word}/"),
    "sounds without headings": each("{word},noun,/{word}/"),
    "sorted letters under a heading": "alphagram,word\n" + each("{key},{word}"),
    "sorted letters after the word": each("{word},{key}"),
    "commas in another column": "clue;word\n" + each("big, or small;{word}"),
    "a long cell before the word": "clue,word\n" + each('"' + "so " * 400 + '",{word}'),
    "an empty first cell": "note\tword\n" + each("\t{word}"),
    "a nameless first column": ",word,count\n" + each("{n},{word},7"),
    "a heading that starts with #": "#,word\n" + each("{n},{word}"),
    "`word` beside `lemma`": "lemma,word\n" + each("{other},{word}"),
    "other headings": "name,definition\n" + each("{word},a {other}"),
    "a title and an empty row": "Club list,,\n,,\nword,clue,\n" + each("{word},{other},"),
    "Excel's first line": "sep=;\n" + each("{word};a {other}"),
    "markdown": "| Clue | Word |\n|---|---|\n" + each("| {other} | {word} |"),
    "labels": each("{word},easy"),
    "glosses after a dash": each("{word} - {other}"),
    "words too long to play": each("{word},{other}likeness"),
    "a phrase on the one line": "zebra, cat, ice cream, melee, dog",
    "headings of sections": "zebra\nsmall:\ncat\nmelee\ndog\n",
    "an underlined title": "CLUB LIST\n=====\n" + each("{word} a {other}").upper(),
}


@pytest.mark.parametrize("form", ONE_READING)
def test_a_file_with_one_reading_gives_its_words(load, form):
    assert load(ONE_READING[form])[0] == EXPECTED


@pytest.mark.parametrize(
    "content", ["word,a unit\ncat,a pet\n", "word,noun\ncat,noun\n", '{"word": "a unit", "cat": "a pet"}']
)
def test_word_as_an_entry_is_no_heading(load, content):
    assert load(content)[0] == {"WORD", "CAT"}


def test_words_is_a_key_like_any_other_in_a_dictionary(load):
    defined = {word: [f"a kind of {word}"] for word in [*WORDS, "words"]}
    assert load(json.dumps(defined))[0] == EXPECTED | {"WORDS"}


# The file, the line that is shown, and the setting that gives the words.
TWO_READINGS = {
    "sorted letters first": (each("{key},{word}"), 1, "column", "2"),
    "sorted letters and a space": ("# keyed\n\n" + each("{key} {word}"), 3, "column", "2"),
    "sorted letters and a colon": (each("{key}: {word}"), 1, "column", "2"),
    "sorted letters and a definition": (each("{key}\t{word}\ta thing"), 1, "column", "2"),
    "sorted letters in order": (
        "aberz,zebra,zebra\nact,cat,cat\ndgo,dog,dog\neeelm,melee\n",
        1,
        "column",
        "2-",
    ),
    "two columns of words": (each("{word};{other}"), 1, "column", "1"),
    "numbered rows": (each("{n},{other},{word}"), 1, "column", "3"),
    "a label first": (each("noun,{word}"), 1, "column", "2"),
    "a label and a dash": (each("easy - {word}"), 1, "column", "3"),
    "an id first": (each("w{n},{word}"), 1, "column", "2"),
    "a topic and its words": ("pets: cat dog\nothers: zebra melee\n", 1, "column", "2-"),
    "two to a line": ("zebra cat\nmelee dog\n", 1, "column", "all"),
    "two to a line, in order": ("cat dog\nmelee zebra\n", 1, "column", "all"),
    "one line with two": ("zebra\ncat, melee\ndog\n", 2, "column", "all"),
    "a long first line": ("zebra melee cat dog\ncat\ndog\n", 1, "column", "all"),
    "two headings": ("term,lemma\n" + each("{other},{word}"), 1, "column", "2"),
    "a row without its first cell": ("id,word\n" + each("{n},{word}") + "emu\n", 6, "column", "2"),
    "a cell of several lines": ("\n" + each('{other},{word},"one\ntwo"'), 2, "column", "2"),
    "two arrays": (json.dumps({"words": WORDS, "banned": ["emu"]}, indent=0), 2, "key", "words"),
    "arrays by level": (json.dumps({"easy": WORDS[:2], "hard": WORDS[2:]}), 1, "key", "all"),
    "words as values": (json.dumps(dict(enumerate(WORDS))), 1, "key", "all"),
    "sorted letters as keys": (json.dumps({"".join(sorted(w)): [w] for w in WORDS}), 1, "key", "all"),
    "words as keys and values": (json.dumps({w: f"{w}s" for w in WORDS}), 1, "key", "keys"),
    "an object in an object": (json.dumps({"club": dict.fromkeys(WORDS, 1)}), 1, "key", "all"),
    "records without `word`": (json.dumps([{"text": w, "pos": "noun"} for w in WORDS]), 1, "key", "text"),
    "rows": (json.dumps([[f"{w}s", w] for w in WORDS]), 1, "key", "2"),
}


@pytest.mark.parametrize("form", TWO_READINGS)
def test_a_file_with_two_readings_is_refused_until_a_setting_settles_it(load, form):
    content, line, setting, value = TWO_READINGS[form]
    with pytest.raises(
        ArenaError, match=rf"list\.txt:{line}: `.*` can be read .*`wordlist_{setting}: {value}`"
    ):
        load(content)
    assert load(content, **{setting: value})[0] == EXPECTED


def test_the_refusal_shows_the_line_and_what_each_setting_gives(load):
    with pytest.raises(ArenaError) as refusal:
        load("AA,AA\nACT,CAT\nDGO,DOG\n")
    assert str(refusal.value).endswith(
        "list.txt:2: `ACT,CAT` can be read in more than one way. In the roster, set `wordlist_column: 1` for"
        " `ACT`, or `wordlist_column: 2` for `CAT`, or `wordlist_column: all` for every word on a line."
    )


def test_anagrams_on_a_line_are_no_phrase(load):
    with pytest.raises(ArenaError, match=r"list\.txt:2: `cat act`"):
        load("zebra\ncat act\nmelee\ndog\n")


def test_a_column_may_be_named_by_its_heading(load):
    assert load("French,English\n" + each("{other},{word}"), column="english")[0] == EXPECTED


@pytest.mark.parametrize(
    ("content", "layout", "message"),
    [
        (each("{word},{other}"), {"column": "english"}, "no column headed `english`"),
        (each("{word},{other}"), {"column": "0"}, "a number from 1"),
        (each("{word},{other}"), {"column": "3"}, "skipped 4 lines with nothing there"),
        (each("{word}"), {"key": "words"}, "is not JSON"),
        (json.dumps(WORDS), {"column": "2"}, "is JSON"),
        (json.dumps({"words": WORDS}), {"key": "wrods"}, "Did you mean `words`"),
        ('{"name": "club",\n"words": ["cat" "dog"]}', {}, r"list\.txt:2: not valid JSON"),
        ("[" * 100_000, {}, "nested too deeply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_setting_that_does_not_fit_and_broken_json_are_refused(load, content, layout, message):
    with pytest.raises(ArenaError, match=message):
        load(content, **layout)


def test_a_game_sets_the_lengths_and_may_add_a_remark(load):
    rules = WordRules(2, 15, "wordlists", lambda words: f"the longest is {max(words, key=len)}")
    words, note = load("a\ncat\nelephants\n" + "x" * 16, rules=rules)
    assert words == {"CAT", "ELEPHANTS"}
    assert note.endswith("(`xxxxxxxxxxxxxxxx`); the longest is ELEPHANTS")
    assert "skipped 1 shorter than 2 letters (`a`)" in note


def test_a_command_line_is_told_of_its_own_option(tmp_path):
    @click.command()
    @wordlist_options
    def command(wordlist):
        click.echo(" ".join(sorted(wordlist.load(WordRules(1, 7, "wordlists")).words)))

    (tmp_path / "list.txt").write_text(each("{key},{word}"))
    arguments = ["--wordlist", str(tmp_path / "list.txt")]
    assert "`--wordlist-column 2` for `zebra`" in str(CliRunner().invoke(command, arguments).exception)
    settled = CliRunner().invoke(command, [*arguments, "--wordlist-column", "2"])
    assert settled.stdout == "CAT DOG MELEE ZEBRA\n"


PIECES = [
    *"\n\n\t ,;|:-=\"'[]{}#/1\x0c\x85\xa0é",
    *("cat", "act", "DOG", "word", "a ", "noun", '"words"', '"word":', '["cat"]', "null", "\\ud800"),
]


def test_any_file_is_read_or_refused(load):
    layouts = [
        {},
        {},
        {"column": "2"},
        {"column": "2-"},
        {"column": "all"},
        {"column": "cat"},
        {"key": "word"},
    ]
    texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
    names = st.sampled_from(["word", "words", "cat", "act", ""])
    documents = st.recursive(names | st.none(), lambda inner: st.lists(inner) | st.dictionaries(names, inner))

    @settings(max_examples=200)
    @given(texts | documents.map(json.dumps), st.sampled_from(layouts))
    def read(content, layout):
        with suppress(ArenaError):
            assert all(word.isascii() and word.isupper() for word in load(content, **layout)[0])

    read()
