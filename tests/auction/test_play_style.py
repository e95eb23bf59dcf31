from statistics import fmean

from hypothesis import given
from hypothesis import strategies as st

from arena.games.auction.play_style import AuctionPlayStyle
from arena.games.auction.record import GameRecord
from tests.auction.playing import PAIRS, play_out, rules


@given(rules, st.integers(0, 1000))
def test_a_mean_bid_is_of_the_decisions_made_with_half_the_points_or_more(rules, seed):
    settings = {"players": rules.players, "hidden": rules.hidden, "rounds": rules.rounds}
    record = GameRecord("t", settings, 0, 0, [*map(str, range(rules.players))])
    record.rounds = play_out(rules, seed).rounds
    decisions = list(AuctionPlayStyle().decisions(record))
    for seat in (0, rules.players - 1):
        bids = [each.move for each in decisions if each.seat == seat and each.exact_situation[2] >= 50]
        assert AuctionPlayStyle().measure(record, seat, PAIRS)[0] == (fmean(bids) if bids else None)
