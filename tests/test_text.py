import pytest
from wcwidth import wcswidth

from arena.terminal.grid import WIDTH, Grid, wrapped
from arena.text import printable, shorten, stored_quote

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
PERSIAN = "می\u200cخواهم"
HEBREW = "צוות אחד"
NAMES = [
    "山田\u3000太郎",
    PERSIAN,
    FAMILY,
    SCOTLAND,
    "Team\xa0One",
    "\U0001fae8 new emoji",
    f"{HEBREW}\u200f",
]


def table(*names):
    return Grid("Standings", ["rank", "bot", "games"], [["1", name, "100"] for name in names])


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_as_typed(name):
    for shown in (printable(name), table(name).text(), table(name).markdown()):
        assert name in shown


@pytest.mark.parametrize("harmful", "\0\a\b\t\n\r\x1b\x7f\x85\x9b\u2028\u202e\u2066\u2069\u200b\ufeff\udc80")
def test_what_can_do_harm_is_spelled_out(harmful):
    assert printable(f"a{harmful}b") == ascii(f"a{harmful}b").strip("'")


def test_lines_are_kept_on_request():
    assert printable(b"a\r\n\tb\r\xff", keep_lines=True) == "a\n\tb\\r\\xff"


def test_right_to_left_names_are_isolated_and_the_columns_line_up():
    _, *lines = table(HEBREW, PERSIAN, FAMILY, "plain").text().split("\n")
    assert f" \u2068{HEBREW}\u2069 " in lines[2]
    assert f" \u2068{PERSIAN}\u2069 " in lines[3]
    assert "\u2068" not in lines[4] + lines[5]
    assert len(set(map(wcswidth, lines))) == 1


def test_each_line_of_a_folded_name_is_isolated():
    lines = table("א" * 150).text().split("\n")[3:]
    assert [(line.count("\u2068"), line.count("\u2069")) for line in lines] == [(1, 1), (1, 1)]


def test_names_in_a_sentence_are_isolated_one_by_one():
    sentence = wrapped(f"Left out: {HEBREW}, {PERSIAN} 3 times.")
    assert sentence == f"Left out: \u2068{HEBREW}\u2069, \u2068{PERSIAN}\u2069 3 times."


@pytest.mark.parametrize("grapheme", [FAMILY, SCOTLAND, "🇯🇵", "👍🏽", "e\u0301"])
def test_an_emoji_is_never_cut(grapheme):
    for start in ("", "x"):
        text = table(start + grapheme * 100).text()
        assert text.count(grapheme) == 100
        assert max(map(wcswidth, text.split("\n"))) <= WIDTH
    for limit in range(1, 20):
        assert shorten(grapheme * 30, limit).partition("...")[0] == grapheme * (limit // len(grapheme))


@pytest.mark.parametrize(
    ("reply", "stored"),
    [
        ("a\u3000\u200c\x1bé".encode() + b"\xff", "a\\u3000\\u200c\\x1bé\\xff"),
        (("x" * 39 + "👍🏽").encode(), "x" * 39 + "👍... (41 characters)"),
    ],
)
def test_a_reply_is_stored_as_it_always_was(reply, stored):
    assert stored_quote(reply) == stored
