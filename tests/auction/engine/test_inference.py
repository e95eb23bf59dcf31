import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from arena.games.auction.engine.inference import Rivals
from arena.games.auction.engine.leaves import codes
from arena.games.auction.engine.position import auctions_seen
from arena.games.auction.engine.styles import BLIND, KIBITZER
from arena.games.words.tiles import LETTERS
from tests.auction.engine.positions import kibitzer, play


def watch(leaves, record):
    """Yields seat 0's opinion and position before each auction."""
    rivals = Rivals(leaves, len(record.seats), 0)
    for seen in auctions_seen(leaves, record, 0):
        yield rivals, seen.position
        rivals.observe(seen)


@pytest.fixture(scope="module")
def mixed_game(leaves, lexicon):
    dice = random.Random(1)
    bidders = [
        kibitzer(leaves),
        kibitzer(leaves),
        lambda _: dice.randint(0, 10),
        lambda _: 0,
        lambda _: 10**6,
    ]
    return play(lexicon, bidders, hidden=3, rounds=8)


def test_bids_give_away_a_kibitzers_letters_and_change_nothing_for_blind_bidders(leaves, mixed_game):
    bits = []
    for rivals, position in watch(leaves, mixed_game):
        if position.round > 2 and position.auctions_left == 8:
            posterior, prior = rivals.weights(position), rivals.weights(position, from_bids=False)
            ratios = (
                posterior / posterior.sum(axis=1, keepdims=True) / np.maximum(prior / prior[0].sum(), 1e-300)
            )
            concealed = mixed_game.rounds[position.round - 1].concealed
            truths = [(rivals.guesses == codes(letters)).all(axis=1).argmax() for letters in concealed]
            bits.append([np.log2(ratios[seat, truths[seat]]) for seat in range(1, 5)])
    by_kibitzer, *by_blind = np.mean(bits, axis=0)
    assert by_kibitzer > 2
    assert by_blind == pytest.approx([0, 0, 0], abs=0.2)
    assert (rivals.styles().argmax(axis=1)[1:] == BLIND).tolist() == [False, True, True, True]


def test_the_prior_is_a_count_of_the_unseen_tiles(leaves, lexicon):
    for rivals, position in watch(leaves, play(lexicon, [kibitzer(leaves)] * 2, hidden=2, rounds=1)):
        weights = rivals.weights(position, from_bids=False)[1]
        tiles = [letter for letter, copies in enumerate(position.unseen) for _ in range(copies)]
        pairs = Counter(combinations(tiles, 2))
        expected = [pairs[tuple(guess)] / pairs.total() for guess in rivals.guesses.tolist()]
        assert weights / weights.sum() == pytest.approx(expected)


def test_a_sample_stands_in_when_there_are_too_many_sets_of_letters(leaves, lexicon):
    gains = []
    record = play(lexicon, [kibitzer(leaves)] * 4, hidden=4, rounds=8)
    for rivals, position in watch(leaves, record):
        if position.auctions_left == 3:
            held = np.array(
                [
                    [letter in rack for letter in LETTERS]
                    for rack in record.rounds[position.round - 1].concealed
                ]
            )
            errors = [
                ((rivals.holdings(position, from_bids=use) - held)[1:] ** 2).sum() for use in (False, True)
            ]
            gains.append(1 - errors[1] / errors[0])
            assert not rivals.holdings(position)[:, np.array(position.unseen) == 0].any()
    assert np.mean(gains) > 0.05


def test_with_nothing_concealed_a_kibitzer_is_recognised_exactly(leaves, lexicon):
    *_, (rivals, _) = watch(leaves, play(lexicon, [kibitzer(leaves)] * 3, hidden=0, rounds=2))
    assert rivals.styles()[1:, KIBITZER].min() > 0.99
