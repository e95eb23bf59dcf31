import io
from collections import Counter
from itertools import combinations

import pytest

from arena.games.auction.bots import face_value, hunter, random_bidder
from arena.games.auction.bots.hunter import Odds
from arena.games.words.tiles import COUNTS, VALUES
from arena.paths import shipped


def bids(module, offers, seed=1, words=None):
    """What the built-in bids for each (letter, rack)."""
    lines = [f"words {words or shipped('wordlists/standard.txt')}"]
    lines += [f"tile {letter} {count} {VALUES[letter]}" for letter, count in COUNTS.items()]
    lines += ["ready 1 1000", f"game 0 2 0 1 100 50 {seed}", "round 1 -"]
    lines += [f"bid 2 1000 {letter} 100 {rack or '-'} 14" for letter, rack in offers]
    replies = io.StringIO()
    module.create().run(lines, replies)
    return [int(reply.split()[2]) for reply in replies.getvalue().splitlines()[1:]]


def test_random_bids_0_to_10_by_the_games_seed():
    offers = [("E", "")] * 200
    first = bids(random_bidder, offers)
    assert set(first) == set(range(11))
    assert first[:6] == [1, 9, 8, 2, 5, 4]  # a seed must give the same games in later releases
    assert bids(random_bidder, offers, seed=2) != first


def test_face_value_bids_the_letters_value():
    assert bids(face_value, [(letter, "") for letter in VALUES]) == list(VALUES.values())


def test_hunter_pays_for_the_letter_that_makes_a_seven_and_not_for_one_that_ruins_it():
    completes, ruins, helps, hinders = bids(
        hunter, [("E", "EEQSUZ"), ("Q", "AEINRT"), ("S", "AER"), ("V", "AER")]
    )
    assert completes > helps > hinders >= ruins == 0


def test_hunter_plays_on_a_list_with_no_sevens(tmp_path):
    (tmp_path / "words").write_text("AT\nQI\n")
    assert bids(hunter, [("Q", "I"), ("E", "")], words=tmp_path / "words") == [5, 0]


@pytest.mark.parametrize("rack", ["", "E", "EE", "AST", "EEES", "SSS", "AEERSTT", "AAEERST", "AAA", "Q"])
def test_hunters_odds_match_a_count_of_every_draw(rack):
    counts = {"A": 2, "E": 4, "Q": 1, "R": 2, "S": 3, "T": 2}
    words = ["RETREAT", "TREATER", "ESTATES", "RESTATE", "TEASERS", "SEERESS", "TEETERS", "TEA", "ERASERS"]
    sevens = {tuple(sorted(word)) for word in words}
    draws = [draw for draw in combinations(Counter(counts).elements(), 7) if Counter(rack) <= Counter(draw)]
    expected = sum(draw in sevens for draw in draws) / max(1, len(draws))
    assert Odds(words, counts).chance(rack) == pytest.approx(expected, abs=1e-12)
