from collections import Counter
from itertools import combinations, product
from statistics import fmean, median

import numpy as np
import pytest

from arena.games.auction.engine.champion.choice import RISKED, rank_rivals, weigh_bids
from arena.games.auction.engine.champion.guesses import thin_guesses
from arena.games.auction.engine.champion.mind import BIDS, Mind, Seat
from arena.games.auction.engine.champion.thinker import Thinker
from arena.games.auction.engine.leaves import spell
from arena.games.auction.engine.open_duel import Winnings, fair_price
from arena.games.auction.engine.position import auctions_seen
from arena.games.auction.engine.verdicts import Aim, review_game
from arena.games.auction.state import settle
from arena.games.words.tiles import BAG
from tests.auction.engine.positions import kibitzer, play, position


@pytest.fixture
def new_champion(leaves):
    return lambda: Thinker(leaves)


@pytest.fixture
def against(lexicon, new_champion):
    """A game with the champion in seat 0."""

    def game(rivals, hidden, rounds, deal=0):
        champion = new_champion()

        def watch(seen):
            if seen.position.seat == 0:
                champion.follow(seen)

        return play(lexicon, [champion.advise, *rivals], hidden, rounds, deal, watch=watch)

    return game


def lead(record):
    own, *others = record.totals
    return (own - fmean(others)) / len(record.rounds)


def contested(record, from_round):
    return [a for played in record.rounds[from_round:] for a in played.auctions if a.bidders[:2] == (0, 1)]


def test_its_payoffs_are_those_of_every_way_that_the_bids_may_fall():
    chances = [{2: 0.5, 9: 0.5}, {0: 0.3, 5: 0.7}, {4: 0.9, 20: 0.1}]
    outcomes = [12.0, 1.0, -2.0, 0.5]
    mind, seats = Mind(players=4), [Seat(room=1, outcome=outcome, weight=1 / 3) for outcome in outcomes]
    for seat, chance in enumerate(chances, 1):
        seats[seat].at_most[:] = np.cumsum([chance.get(bid, 0) for bid in range(BIDS)])
    rank_rivals(mind, seats)
    weigh_bids(mind, seats)
    for bid in range(25):
        expected = 0
        for fall, toss in product(product(*(chance.items() for chance in chances)), range(2)):
            bids, odds = zip(*fall, strict=True)
            winner, price = settle([bid, *bids], toss)
            expected += np.prod(odds) / 2 * (outcomes[winner] + (price / 3 if winner else -price))
        assert mind.payoffs[bid] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("players", "hidden"), [*product((2, 5), range(8)), (14, 0), (14, 6), (14, 7)])
def test_it_bids_within_its_points_at_every_table(against, leaves, new_champion, players, hidden):
    record, again = against([kibitzer(leaves)] * (players - 1), hidden, rounds=2), new_champion()
    for seen in auctions_seen(leaves, record, 0):
        # `play` cuts a bid to the seat's points, and this one is as it came.
        assert again.advise(seen.position) == (seen.bids[0] or 0)
        again.follow(seen)
    assert len(record.rounds[-1].racks()[0]) == 7


def test_it_leads_kibitzers(against, leaves):
    leads = [lead(against([kibitzer(leaves)] * 3, hidden=0, rounds=10, deal=deal)) for deal in range(8)]
    assert fmean(leads) > 5


def test_it_learns_to_make_a_constant_bidder_pay_in_full(against):
    records = [against([lambda seen: 8, lambda seen: 1], hidden=3, rounds=4, deal=deal) for deal in range(5)]
    sales = [sale for record in records for sale in contested(record, from_round=2)]
    own = [sale.amounts[0] for sale in sales if sale.winner == 1 and sale.amounts[1] == 8]
    assert len(own) > 20
    assert median(own) >= 7


def test_it_drains_a_rival_that_goes_all_in(against):
    records = [against([lambda seen: 10**6], hidden=3, rounds=10, deal=deal) for deal in range(3)]
    assert fmean(map(lead, records)) > 20


def test_it_blocks_a_seven_in_a_duel_but_not_at_a_full_table(new_champion):
    duel = new_champion().opinion(position("E", "CUVVWW", "EEQSUZ"))
    table = new_champion().opinion(position("E", "CUVVWW", "EEQSUZ", *[""] * 10))
    assert duel.bid > 20
    assert duel.rivals[0].loss > 40 > 10 > table.rivals[0].loss


def test_in_an_open_duel_a_rival_that_knows_its_bids_wins_little(leaves, lexicon, new_champion):
    champion, winnings = new_champion(), Winnings(leaves, 0, 2, 0)
    made = {}

    def own(seen):
        made["bid"] = champion.advise(seen)
        return made["bid"]

    def spy(seen):
        fair = fair_price(leaves, seen.racks, seen.letter) if seen.slack else 0
        return made["bid"] + 1 if made["bid"] < fair else max(made["bid"] - 1, 0)

    def watch(seen):
        if seen.position.seat == 0:
            champion.follow(seen)
            winnings.observe(seen.position.racks, seen.position.letter, seen.bids)

    play(lexicon, [own, spy], hidden=0, rounds=30, watch=watch)
    assert winnings.points > -4 * RISKED


def test_the_review_finds_no_fault_with_it_and_sees_the_prices_that_a_kibitzer_left_low(
    against, leaves, lexicon
):
    record = against([kibitzer(leaves)] * 5, hidden=0, rounds=6)
    own, rivals = review_game(record, 0, lexicon), review_game(record, 1, lexicon)
    assert [bid.champion_advice for bid in own.bids] == [bid.bid for bid in own.bids]
    assert own.costliest_to_champion(1) == rivals.costliest(1) == []
    raises = [bid for bid in rivals.costliest_to_champion(99) if bid.champion_aim is Aim.RAISE]
    assert len(raises) > 5
    for bid in raises:
        if bid.champion_advice < bid.rival_bid:  # one of the rivals pays at most the difference more
            assert 0 < bid.champion_cost < bid.champion_advice - bid.bid


def test_a_price_counts_by_the_weight_of_the_rival_that_pays_it():
    mind, seats = Mind(players=3), [Seat(room=1, weight=weight) for weight in (0, 0.9, 0.1)]
    for keen, share in ((1, 0.9), (2, 0.1)):
        seats[keen].at_most[:], seats[3 - keen].at_most[:] = np.arange(BIDS) >= 20, np.ones(BIDS)
        rank_rivals(mind, seats)
        weigh_bids(mind, seats)
        assert mind.payoffs[15] - mind.payoffs[5] == pytest.approx(10 * share, abs=1e-4)


def test_in_the_last_round_it_plays_against_the_leader(leaves):
    seen = position("S", "AERT", "DIN", "DIN", "LOU", points=(100, 125, 60, 60), last_round=True)
    rivals = Thinker(leaves).opinion(seen).rivals
    assert rivals[0].weight > 0.6 > 0.2 > rivals[1].weight
    assert sum(rival.weight for rival in rivals) == pytest.approx(1)
    plain = Thinker(leaves, for_points=True).opinion(seen)
    assert [rival.weight for rival in plain.rivals] == [1 / 3] * 3 and plain.boldness == 0


def test_when_ahead_it_pays_for_a_sure_seven_and_when_behind_it_would_rather_gamble(leaves):
    ahead, behind = (
        Thinker(leaves).opinion(position("S", "AEINRT", "CUVVWW", "IIJOQU", points=points, last_round=True))
        for points in ((140, 100, 100), (100, 160, 100))
    )
    assert ahead.boldness > 2 and behind.boldness < -1
    assert ahead.chance > 0.5 > behind.chance


@pytest.mark.parametrize("hidden", [1, 2, 3])
def test_its_guesses_are_every_rack_by_its_ways_to_be_dealt(leaves, hidden):
    champion = Thinker(leaves)
    champion.start_round(0, 1, "QEE"[:hidden], [100, 100])
    rival, rest = champion._seats[1], Counter(BAG) - Counter("QEE"[:hidden])
    found = {spell(leaves, rival.racks[guess]): rival.weights[guess] for guess in range(rival.guesses)}
    assert found == Counter(map("".join, combinations(sorted(rest.elements()), hidden)))


def test_thinned_guesses_keep_the_heavy_ones_and_the_share_of_the_rest():
    mind, rival = Mind(players=4, breadth=300), Seat(guesses=1000)
    rival.racks[:1000], rival.weights[:1000] = range(1000), [0.3, 0.2, *[0.5 / 998] * 998]
    for _ in range(8):
        thin_guesses(mind, rival)
    kept = dict(zip(rival.racks[: rival.guesses], rival.weights, strict=False))
    assert 10 <= len(kept) <= 13 and [kept[0], kept[1]] == pytest.approx([0.3, 0.2])
    assert sum(kept.values()) == pytest.approx(1, abs=0.1)


def test_against_a_rival_that_knows_its_bids_it_rolls_dice_from_the_seed(leaves, lexicon):
    coach, spies = Thinker(leaves), []

    def watch(seen):
        if seen.position.seat == 0:
            if seen.position.auction == 1:
                spies.append([rival.is_spy for rival in coach.opinion(seen.position).rivals])
            coach.follow(seen)

    rivals = [lambda seen: 5, lambda seen: 6, lambda seen: 0]  # the first is always just under the best
    record = play(lexicon, [lambda seen: 0, *rivals], hidden=0, rounds=4, watch=watch)
    assert (spies[0], spies[-1]) == ([False] * 3, [True, False, False])

    def bids(seed):
        champion, made = Thinker(leaves), []
        champion.start_game(4, seed)
        for seen in auctions_seen(leaves, record, 0):
            if seen.position.auction == 1:
                champion.start_round(0, seen.position.round, "", seen.position.points)
            made.append(champion.bid(seen.position.letter))
            champion.follow(seen)
        return np.array(made)

    assert (bids(1) == bids(1)).all() and (bids(1) != bids(2)).any()
    assert (bids(1) <= bids(-1)).all() and (bids(1) == bids(-1)).mean() > 0.5
