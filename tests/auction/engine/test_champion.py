from itertools import product
from statistics import fmean, median

import numpy as np
import pytest

from arena.games.auction.engine.champion.choice import RISKED, rank_rivals, weigh_bids
from arena.games.auction.engine.champion.mind import BIDS, Mind, Seat
from arena.games.auction.engine.champion.thinker import Thinker
from arena.games.auction.engine.open_duel import Winnings, fair_price
from arena.games.auction.engine.position import auctions_seen
from arena.games.auction.engine.verdicts import Aim, review_game
from arena.games.auction.state import settle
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
    mind, seats = Mind(players=4), [Seat(room=1, outcome=outcome) for outcome in outcomes]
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
    assert winnings.points > -5 * RISKED


def test_the_review_finds_no_fault_with_it_and_sees_the_prices_that_a_kibitzer_left_low(
    against, leaves, lexicon
):
    record = against([kibitzer(leaves)] * 5, hidden=0, rounds=3)
    own, rivals = review_game(record, 0, lexicon), review_game(record, 1, lexicon)
    assert [bid.champion_advice for bid in own.bids] == [bid.bid for bid in own.bids]
    assert own.costliest_to_champion(1) == rivals.costliest(1) == []
    raises = [bid for bid in rivals.costliest_to_champion(99) if bid.champion_aim is Aim.RAISE]
    assert len(raises) > 5
    for bid in raises:
        if bid.champion_advice < bid.rival_bid:  # one of five rivals pays at most the difference more
            assert 0.2 - 1e-6 <= bid.champion_cost <= (bid.champion_advice - bid.bid) / 5 + 1e-6
