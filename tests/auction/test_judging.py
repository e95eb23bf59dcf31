import pytest

from arena.games.auction.protocol import judge_bid, judge_word


@pytest.mark.parametrize(
    ("answer", "counted", "legal"),
    [
        (b"40", 40, True),
        (b"0" * 30 + b"7", 7, True),
        (b"41", 40, False),
        (b"9" * 4000, 40, False),
        *((answer, 0, False) for answer in (b"", b"-4", b"+4", b"2.5", b"1_0", "٣".encode())),
    ],
    ids=range(10),
)
def test_what_a_bid_counts_as(answer, counted, legal):
    amount, illegal = judge_bid(answer, 40)
    assert (amount, illegal is None) == (counted, legal) and len(illegal.detail if illegal else "") < 150


@pytest.mark.parametrize(
    ("answer", "counted", "problem"),
    [
        (b"stair", "STAIR", None),
        (b"-", None, None),
        (b"", None, "the reply has no word; send - for none"),
        (b"TEST", None, "word TEST is not in the rack AEINRST"),
        (b"TSAIR", None, "word TSAIR is not on the list"),
        ("ſtair".encode(), None, "word ſtair is not in the rack AEINRST"),
    ],
)
def test_what_a_word_counts_as(answer, counted, problem):
    word, illegal = judge_word(answer, "AEINRST", {"STAIR", "TEST"})
    assert (word, illegal and illegal.detail) == (counted, problem)


@pytest.mark.parametrize(
    ("answer", "advice"), [(b"NaN", "no finite"), (b"-inf", "no finite"), (b"2.5", "Round it")]
)
def test_the_advice_on_a_bid_fits_its_cause(answer, advice):
    assert advice in judge_bid(answer, 40)[1].advice
