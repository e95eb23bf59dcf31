from collections import Counter
from functools import cache, partial
from itertools import count

import numpy as np
import pytest

from arena.games.auction.engine.inference import Rivals
from arena.games.auction.engine.position import auctions_seen
from arena.games.auction.engine.simulation import Simulation
from arena.games.auction.engine.simulator.endgame import worlds_needed
from arena.games.auction.engine.simulator.playout import MARGIN
from arena.games.auction.engine.trace import trace
from arena.games.auction.tiles import best_word, word_score
from arena.games.words.tiles import BAG, LETTERS
from tests.auction.engine.positions import kibitzer, play, position
from tests.auction.engine.twin import Twin

OPENING = position("S", "AER", "", "", "T", hidden=3)
# Fourteen racks from one bag, with three left to fill and five tiles left to fill them.
MIXED = "".join(BAG[place * 37 % 98] for place in range(98))
LAST_TILES = position(
    MIXED[93], MIXED[:5], MIXED[5:10], MIXED[10:16], *(MIXED[at : at + 7] for at in range(16, 93, 7))
)


def simulate(leaves, seen, iterations, rivals=None, **options):
    simulation = Simulation(leaves, seen, rivals or Rivals(leaves, seen.rules.players, 0), **options)
    simulation.run(iterations)
    return simulation


def known_rivals(leaves, lexicon, bidder):
    """A duel's opponent, after watching it for three rounds."""
    rivals = Rivals(leaves, 2, 0)
    for seen in auctions_seen(leaves, play(lexicon, [kibitzer(leaves), bidder], hidden=0, rounds=3), 0):
        rivals.observe(seen)
    return rivals


@pytest.mark.parametrize(
    ("seen", "plies", "enumerated"),
    [
        (OPENING, None, False),
        (OPENING, 1, False),
        (position("E", "GIN", "AT", "RS", points=(30, 22, 9)), None, False),  # budgets bind
        (position("E", "DR", "S", "QU", hidden=2, points=(90, 100, 120), last_round=True), 4, False),
        (position("T", "AEILN", "ERS", hidden=1, points=(40, 35), last_round=True), None, False),
        (position("S", "AEINR", "DEORT", hidden=1, points=(25, 20), last_round=True), None, True),
        (position("A", "EINRST", "DEORST", "EGILNS"), None, True),
        (position("Q", "AEINR", "DEORTSU"), None, True),  # a lone bidder
        (LAST_TILES, None, True),
    ],
)
def test_every_bid_of_every_iteration_matches_the_slow_twin(leaves, lexicon, seen, plies, enumerated):
    iterations = 3 if enumerated else 20
    simulation = simulate(leaves, seen, iterations, plies=plies, seed=5)
    assert bool(simulation.search.endgame_worlds) == enumerated
    draws = simulation.new_dealer().deal(iterations)
    remembering = cache(partial(best_word, lexicon))
    for number in range(iterations):
        twin, best = Twin(simulation, remembering, draws, number), draws.bids[number].max()
        for bid in {0, best // 2, best - 1, best, best + 1} & set(simulation.bids):
            assert simulation.samples(bid)[number] == pytest.approx(twin.measure(int(bid)), abs=1e-6)


def test_the_last_three_auctions_are_enumerated_and_more_when_the_bag_runs_out():
    assert worlds_needed(position("A", "EINRST", "DEORST", "EGILNS"))
    assert not worlds_needed(position("A", "EINRS", "DEORST", "EGILNS"))
    assert LAST_TILES.auctions_left == 5
    assert worlds_needed(LAST_TILES)


def test_an_enumerated_ending_has_no_sampling_error(leaves, lexicon):
    (only,) = simulate(leaves, position("T", "AEINR", "DGOUVWW"), 2).valuations()
    bag = Counter(BAG) - Counter("AEINRTDGOUVWW")
    sevens = [len(best_word(lexicon, "AEINRT" + tile)) == 7 for tile in bag.elements()]
    assert (only.seven, only.error) == (pytest.approx(np.mean(sevens)), 0)


def test_worlds_are_dealt_fairly_from_the_unseen_tiles(leaves):
    draws = simulate(leaves, OPENING, 1).new_dealer().deal(4000)
    expected = np.array(OPENING.unseen) / sum(OPENING.unseen)
    for tiles in (draws.concealed[:, 1:], draws.letters[:, 1:]):
        assert np.bincount(tiles.ravel(), minlength=26) / tiles.size == pytest.approx(expected, abs=0.006)


def test_no_world_uses_a_tile_twice_even_when_it_needs_the_whole_bag(leaves):
    seen = position("S", "AEINRT", *[""] * 13, hidden=6)
    draws = simulate(leaves, seen, 1).new_dealer().deal(50)
    for concealed, letters in zip(draws.concealed, draws.letters, strict=True):
        assert sorted(
            seen.rack + "".join(LETTERS[code] for code in [*concealed[1:].ravel(), *letters])
        ) == list(BAG)


def test_a_seed_gives_the_same_result_however_the_iterations_are_split(leaves):
    whole = simulate(leaves, OPENING, 300, seed=3)
    split = simulate(leaves, OPENING, 7, seed=3)
    for iterations in (65, 66, 190, 300):
        split.run(iterations)
    assert split.valuations() == whole.valuations()
    assert simulate(leaves, OPENING, 300, seed=4).valuations() != whole.valuations()


def test_pruning_stops_clear_losers_and_keeps_the_best(leaves):
    pruned, full = (simulate(leaves, OPENING, 2000, prune=prune) for prune in (True, False))
    assert pruned.best_bid() == full.best_bid()
    assert min(each.iterations for each in pruned.valuations()) < 2000
    assert {each.iterations for each in full.valuations()} == {2000}


def test_the_intervals_cover_the_true_valuation(leaves):
    truth = simulate(leaves, OPENING, 20_000, seed=1000, prune=False).samples(12)[:, MARGIN].mean()
    runs = [simulate(leaves, OPENING, 60, seed=seed).valuations()[12] for seed in range(100)]
    assert 88 <= sum(abs(run.points - truth) <= run.error for run in runs) <= 99


def test_a_deadline_is_used_and_not_passed(leaves):
    simulation = simulate(leaves, OPENING, 0)
    readings = count()

    def clock():
        return simulation.iterations * 0.001 + next(readings) * 0.0001

    simulation.run(10**6, deadline=0.5, clock=clock)
    assert 0.48 < clock() <= 0.5


def test_it_raises_the_price_of_a_letter_that_a_known_rival_overvalues(leaves, lexicon):
    seen = position("S", "UVWW", "AEG")
    simulation = simulate(leaves, seen, 1000, known_rivals(leaves, lexicon, lambda _: 25))
    assert simulation.advice < simulation.best_bid() == 24


def test_it_blocks_a_seven_that_a_cheap_rival_needs(leaves, lexicon):
    seen = position("E", "CUVVWW", "EEQSUZ")
    simulation = simulate(leaves, seen, 200, known_rivals(leaves, lexicon, lambda _: 12))
    own = seen.appraise(leaves)
    assert own.win - own.lose < 12 < simulation.best_bid()


def test_it_drains_a_rival_that_goes_all_in(leaves, lexicon):
    seen = position("E", "ST", "AR", points=(300, 200))
    assert simulate(leaves, seen, 200, known_rivals(leaves, lexicon, lambda _: 10**6)).best_bid() == 199


def test_in_the_last_round_it_plays_for_the_win(leaves, lexicon):
    """The S makes a sure seven, too small to win with. Only a later, dearer letter can."""
    racks = ("AEINRT", "DGLOUU", "CUUVVWW")
    leader = 100 + 57 + 1 - word_score(best_word(lexicon, racks[2]) or "")
    for_points, for_the_win = (
        simulate(leaves, position("S", *racks, points=(100, 0, leader), last_round=last), 50)
        for last in (False, True)
    )
    assert for_points.best_bid() > 0
    assert for_the_win.best_bid() == 0
    assert for_the_win.valuations()[0].game > for_the_win.valuations()[1].game == 0


@pytest.mark.parametrize("plies", [None, 3])
def test_the_walk_through_is_the_first_iteration(leaves, plies):
    simulation = simulate(leaves, OPENING, 1, plies=plies)
    for bid in (0, 64):
        walk = trace(simulation, bid)
        assert walk.margin(0) == pytest.approx(simulation.samples(bid)[0, MARGIN])
        assert len(walk.auctions) == (plies or OPENING.auctions_left)
