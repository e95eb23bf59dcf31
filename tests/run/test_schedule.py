import hashlib
from collections import Counter
from itertools import combinations, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.config.roster import Tournament
from arena.games.auction.game import GAME
from arena.run.batch import MAX_LIVE_BOTS
from arena.run.lineups import lineups
from arena.run.schedule import batches, make_tables, seatings
from arena.store.plan import Entrant, Plan

fields = st.integers(2, 40).flatmap(lambda bots: st.tuples(st.just(bots), st.integers(2, min(bots, 14))))


def plan(bots, **settings):
    entrants = tuple(Entrant(str(number), "", True, {}, {}) for number in range(bots))
    return Plan(1, entrants, make_tables(GAME, [Tournament(**settings)], bots), {}, "")


def spread(counts):
    return max(counts) - min(counts)


@given(fields, st.integers(1, 400))
def test_all_play_equally_often_and_meet_evenly(field, deals):
    bots, players = field
    chosen = [sorted(lineup) for lineup in islice(lineups(bots, players), deals)]
    played = Counter(bot for lineup in chosen for bot in lineup)
    met = Counter(pair for lineup in chosen for pair in combinations(lineup, 2))
    assert {len(set(lineup)) for lineup in chosen} == {players}
    assert spread([played[bot] for bot in range(bots)]) <= 1
    assert spread([met[pair] for pair in combinations(range(bots), 2)]) <= (1 if players == 2 else 7)


@given(fields, st.integers(1, 200))
def test_each_deal_is_played_once_from_every_seat_and_never_twice_in_a_batch(field, games):
    bots, players = field
    whole = plan(bots, players=players, games=games)
    by_position = {}
    for batch in batches(whole):
        assert len({fixture.position // players for fixture in batch.fixtures}) == len(batch.fixtures)
        assert by_position.keys().isdisjoint(dict(batch.fixtures))
        by_position |= dict(batch.fixtures)
    assert games <= whole.games < games + players and sorted(by_position) == list(range(whole.games))
    for first in range(0, whole.games, players):
        by_seat = zip(*(by_position[first + turn] for turn in range(players)), strict=True)
        assert all(sorted(sitters) == sorted(by_position[first]) for sitters in by_seat)


@pytest.mark.parametrize(("games", "games_a_start"), [(2_000, 3), (39_800, 10)])
def test_duels_of_two_hundred_start_few_bots_and_each_for_many_games(games, games_a_start):
    started = [
        len({bot for f in batch.fixtures for bot in f.seats})
        for batch in batches(plan(200, players=2, games=games))
    ]
    assert max(started) <= MAX_LIVE_BOTS and 2 * games / sum(started) >= games_a_start


@pytest.mark.parametrize(
    ("bots", "players", "digest"),
    [(5, 5, "b3fbda93cdb7"), (8, 2, "8e33cb005ccc"), (9, 2, "4c5e4d245165"), (11, 4, "276906c043e6")],
)
def test_seatings_never_change_since_stored_games_are_verified_against_them(bots, players, digest):
    (table,) = plan(bots, players=players, games=300, duplicate=False).tables
    assert hashlib.sha256(repr(list(seatings(1, table, bots))).encode()).hexdigest()[:12] == digest
