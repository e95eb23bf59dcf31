import re

import pytest


def test_the_overview_ranks_letters_and_leaves(arena):
    output = arena("leaves", "--top", 2).stdout
    letters, best, worst = (part.splitlines()[3:] for part in output.split("\n\n")[1:])
    assert letters[0].startswith("S ")
    assert len(re.findall("[A-Z]", "".join(letters))) == 26
    assert len(best) == len(worst) == 2
    assert [len(rack) for rack in re.findall("[A-Z]+", best[0])] == [2, 3, 4, 5, 6]
    assert max(map(len, output.splitlines())) <= 100


def test_a_rack_shows_what_each_letter_adds_however_it_is_typed(arena):
    output = arena("leaves", "EEQSUZ").stdout
    assert re.search(r"^E +SQUEEZE +75\.0 +\+\d", output, re.MULTILINE)
    assert not re.search(r"(^| )Q ", output, re.MULTILINE)  # the only one is in the rack
    assert arena("leaves", " z,u s qee").stdout == output


def test_slack_raises_a_racks_value_and_prices_lower_it(arena):
    def value(*flags):
        return float(arena("leaves", "ERS", *flags).stdout.split()[3])

    assert value("--slack", 0) < value("--price", 30) < value() < value("--slack", 91)


def test_a_full_rack_has_its_word(arena):
    assert arena("leaves", "squeeze").stdout == "EEEQSUZ is a full rack: its best word, SQUEEZE, scores 75.\n"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["QQ"], "needs 2 tiles of Q, and the bag has only 1"),
        (["AB?"], "`?` is not a tile"),
        (["Aß"], "`ß` is not a tile"),
        (["A\x1b"], r"`\x1b` is not a tile"),
        (["ABCDEFGH"], "has 8 letters"),
        (["--price", "nan"], "--price must be from 0.5 to 45"),
        (["--wordlist", "standrd"], "Did you mean `standard`?"),
    ],
)
def test_bad_input_is_refused_with_the_reason(arena, arguments, reason):
    assert reason in arena("leaves", *arguments, status=2).stderr
