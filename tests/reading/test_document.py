from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.errors import ArenaError
from arena.reading.document import parse_document
from arena.reading.problems import Problems


def parse(text):
    return parse_document(text, Problems(Path("arena.yml")))


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        ('seed: 1\nbots: ["bots\\Udeadbeef"]', 2, "backslashes"),
        ('seed: 1\nbots: ["bots\\U00110000"]', 2, "backslashes"),
        ('seed: 1\nbots: ["bots\\mine"]', 2, "backslashes"),
        ("%YAML 1." + "1" * 5000 + "\n---\nseed: 1", 1, "not valid YAML"),
        ("seed: 1\nname: 'it\nrun: x\n", 2, "quote is not closed"),
        ("seed: 1\nbots: [a,\n  b\nrun: x\n", 2, "bracket is not closed"),
        ("seed: 1\nbots: {a: b\n\n\n", 2, "bracket is not closed"),
        ("seed: 1\njust words\nrun: x\n", 2, "Write `key: value`"),
        ('seed: 1\n"just words"\nrun: x\n', 2, "Write `key: value`"),
        ("seed: 1\nname: a: b\n", 2, "needs quotes"),
        ("bots:\n  - a\n - b\n", 3, "indented like its neighbours"),
        ("seed: 1\nname: 'a' b\n", 2, "follows a closing quote"),
        ("seed: 1\nname: @home\n", 2, "single quotes"),
        ("seed: 1\nname: >_<\n", 2, "single quotes"),
        ("seed: 1\nname: !<%ff> a\n", 2, "single quotes"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_what_the_parser_raises_gets_a_line_and_advice(text, line, advice):
    with pytest.raises(ArenaError, match=f"^arena.yml:{line}: .*{advice}|^arena.yml:{line}: {advice}"):
        parse(text)


PIECES = [
    *"\t\n\r :-[]{},#&*!|>'\"\\?~%a1\x85\u2028\ufeff\xa0",
    *("a: ", "\n- ", "\n  ", "<<: ", "&a ", "*a", "---\n", "...\n", "%YAML ", "%TAG ", "!!", "!<", "%ff"),
    *('"\\U', '"\\u', '"\\x', "deadbeef", "d800", "9" * 5000),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(ArenaError):
        assert isinstance(parse(text).plain(), str | list | dict | None)
