import math
import random
import statistics
import tracemalloc
from itertools import combinations

import pytest
from scipy.stats import t as student

from arena.errors import ArenaError
from arena.report.figures import caveats
from arena.stats import deals
from arena.stats.standings import compute_standings
from arena.store.reader import Results
from tests.stats.made_up import make_plan, store, store_played, store_totals, with_totals


def standings_of(folder, exclude=()):
    with Results(folder) as results:
        return compute_standings(results, exclude)


def rows_of(folder, exclude=()):
    return {row.bot: row for row in standings_of(folder, exclude).tables[0].rows}


@pytest.mark.parametrize("players", [2, 3, 5])
def test_figures_equal_a_plain_count_over_the_games(tmp_path, monkeypatch, players):
    monkeypatch.setattr(deals, "_PAIRS_A_CHUNK", 60)
    plan = make_plan(list("abcde"), [{"players": players, "games": 60, "rounds": 2, "hidden": 6}])
    with Results(store_played(tmp_path, plan)) as results:
        games = list(results.games())
        (standing,) = compute_standings(results).tables
    for place, row in enumerate(standing.rows):
        seated = [(game, game.seats.index(row.bot)) for game in games if row.bot in game.seats]
        wins = [(g.totals[seat] == max(g.totals)) / g.totals.count(max(g.totals)) for g, seat in seated]
        paid = sum(a.price for g, seat in seated for r in g.rounds for a in r.auctions if a.winner == seat)
        points = [(game.totals[seat] - 100) / 2 for game, seat in seated]
        by_deal = [statistics.mean(points[at : at + players]) for at in range(0, len(points), players)]
        assert (row.games, row.deals) == (len(seated), len(by_deal))
        assert row.win_share.value == pytest.approx(statistics.mean(wins))
        assert row.points.value == pytest.approx(statistics.mean(points))
        assert row.figures["mean_total"].value == pytest.approx(100 + 2 * statistics.mean(points))
        assert row.figures["spent_per_round"].value == pytest.approx(paid / len(seated) / 2)
        places = [sum((t > g.totals[s]) + (t == g.totals[s]) / 2 for t in g.totals) + 0.5 for g, s in seated]
        assert row.place.value == pytest.approx(statistics.mean(places))
        error = statistics.stdev(by_deal) / math.sqrt(len(by_deal))
        assert row.points.margin == pytest.approx(student.ppf(0.975, len(by_deal) - 1) * error)
        for other, rival in enumerate(standing.rows[:place]):
            met = [
                g.totals[s] - g.totals[g.seats.index(rival.bot)] for g, s in seated if rival.bot in g.seats
            ]
            share = statistics.mean((lead > 0) + (lead == 0) / 2 for lead in met) if met else None
            assert standing.head_to_head(place, other) == (pytest.approx(share), len(met))


def test_win_share_ranks_first_then_points_and_equal_records_share_a_rank(tmp_path):
    games = [{0: 101, 1: 100, 2: 100, 3: 90, 4: 0}] * 3 + [{0: 0, 1: 500, 2: 500, 3: 100, 4: 0}] * 2
    rows = rows_of(store_totals(tmp_path, list("abcde"), games))
    assert [(name, row.rank) for name, row in rows.items()] == list(
        zip("abcde", (1, 2, 2, 4, 5), strict=True)
    )
    assert [row.win_share.value for row in rows.values()] == [0.6, 0.2, 0.2, 0, 0]


def test_counts_of_sevens_faults_and_sit_outs(tmp_path):
    counts = {"sevens": {0: 3}, "illegal": {1: 2}, "timeout": {1: 3}, "crash": {1: 1}, "sat_out": {1: 1}}
    games = [with_totals(0, 0, {0: 200, 1: 100}, **counts), with_totals(0, 1, {1: 100, 0: 200})]
    rows = rows_of(store(tmp_path, make_plan(["a", "b"], [{"games": 2}]), games))
    assert (rows["a"].figures["sevens_share"].value, rows["a"].fault_count) == (3 / 20, 0)
    assert (rows["b"].faults, rows["b"].sat_out) == ({"illegal": 2, "timeout": 3, "crash": 1}, 1)
    assert rows["a"].points.low is None  # one deal says nothing of the spread


def test_overall_is_the_weighted_mean_of_scores_against_par(tmp_path):
    tables = [{"games": 2, "weight": 3}, {"players": 3, "games": 3}, {"games": 2, "weight": 0, "hidden": 0}]
    games = [with_totals(0, position, {0: 200, 1: 100}) for position in range(2)]
    games += [with_totals(1, position, {0: 100, 1: 300, 2: 150}) for position in range(3)]
    games += [with_totals(2, position, {0: 0, 2: 900}) for position in range(2)]
    overall = standings_of(store(tmp_path, make_plan(list("abc"), tables), games)).overall
    scores = [(row.bot, row.score.value, row.games) for row in overall]
    assert scores == [("a", pytest.approx(2.5 / 4), 7), ("b", -0.5, 5), ("c", pytest.approx(-0.5), 5)]
    assert [row.points.value for row in overall] == [7.5, 5, 5]
    assert [row.rank for row in overall] == [1, 2, 2]


def test_neighbours_are_marked_when_the_data_cannot_separate_them(tmp_path):
    dice = random.Random(1)
    games = [{0: dice.randrange(200), 1: dice.randrange(200), 2: dice.randrange(60)} for _ in range(300)]
    rows = rows_of(store_totals(tmp_path, list("abc"), games))
    assert [row.separated for row in rows.values()] == [False, True, None]


def test_two_deals_that_agree_separate_nobody(tmp_path):
    rows = rows_of(store_totals(tmp_path, list("ab"), [{0: 101, 1: 100}] * 4))
    assert rows["a"].separated is False
    assert rows["a"].win_share.low < 0.5


def test_a_house_bot_keeps_its_figures_and_takes_no_rank(tmp_path):
    standings = standings_of(store_totals(tmp_path, list("abc"), [{0: 3, 1: 2, 2: 1}] * 6, house=["a"]))
    for rows in (standings.tables[0].rows, standings.overall):
        assert [(row.bot, row.rank) for row in rows] == [("a", None), ("b", 1), ("c", 2)]
        assert rows[0].win_share.value == 1


def test_excluding_a_bot_drops_all_of_its_deals(tmp_path):
    games = [{0: 9, 1: 1}] * 2 + [{1: 9, 2: 1}] * 4 + [{2: 9, 0: 1}] * 2
    folder = store_totals(tmp_path, ["alpha", "cheat", "gamma"], games)
    standings = standings_of(folder, ["cheat", "cheat"])
    assert {row.bot: (row.games, row.win_share.value) for row in standings.overall} == {
        "gamma": (2, 1),
        "alpha": (2, 0),
    }
    assert (standings.excluded, standings.partial, standings.without_games) == (["cheat"], False, [])
    with pytest.raises(ArenaError, match=r"cannot exclude chaet.*Did you mean cheat\?"):
        standings_of(folder, ["chaet"])


def test_a_run_that_stopped_within_a_deal_is_partial(tmp_path):
    plan = make_plan(list("abc"), [{"games": 10}, {"games": 10, "hidden": 0}])
    standings = standings_of(store(tmp_path, plan, [with_totals(0, n, {0: 9, 1: n}) for n in (0, 1, 2)]))
    assert (standings.partial, standings.played, standings.planned) == (True, 3, 20)
    assert [(row.games, row.deals) for row in standings.overall] == [(3, 2), (3, 2)]
    assert (standings.tables[1].rows, standings.without_games) == ([], ["c"])


def ladder(bots, repeats):
    return [{high: 2, low: 1} for high, low in combinations(range(bots), 2) for _ in range(repeats)]


@pytest.mark.parametrize(("bots", "repeats"), [(3, 2), (14, 200), (120, 4)])
def test_ratings_are_finite_and_in_order_when_nobody_is_ever_upset(tmp_path, bots, repeats):
    rows = rows_of(store_totals(tmp_path, [f"bot-{n}" for n in range(bots)], ladder(bots, repeats)))
    ratings = [rows[f"bot-{n}"].rating for n in range(bots)]
    assert all(-math.inf < each.low < each.value < each.high < math.inf for each in ratings)
    assert [each.value for each in ratings] == sorted((each.value for each in ratings), reverse=True)
    assert statistics.mean(each.value for each in ratings) == pytest.approx(1500)


def test_ratings_do_not_depend_on_the_order_of_the_games(tmp_path):
    dice = random.Random(2)
    games = [{bot: dice.randrange(50 + 20 * bot) for bot in dice.sample(range(5), 2)} for _ in range(200)]
    first = rows_of(store_totals(tmp_path / "first", list("abcde"), games, duplicate=False))
    second = rows_of(store_totals(tmp_path / "second", list("abcde"), games[::-1], duplicate=False))
    for name, row in first.items():
        assert row.rating.value == second[name].rating.value
        assert row.rating.low == pytest.approx(second[name].rating.low)


def test_groups_that_never_met_are_rated_with_wide_intervals(tmp_path):
    games = [{0: 2, 1: 1}, {0: 1, 1: 2}, {2: 2, 3: 1}, {2: 1, 3: 2}] * 500
    standings = standings_of(store_totals(tmp_path, list("abcde"), games, duplicate=False))
    assert all(row.rating.margin > 200 for row in standings.tables[0].rows)
    assert standings.tables[0].apart == [["a", "b"], ["c", "d"]]
    assert "cannot be compared. Play more games. The groups: a, b | c, d." in caveats(standings)[-1]


def test_bots_that_met_through_others_are_on_one_scale(tmp_path):
    games = [{0: 2, 1: 1}, {1: 2, 2: 1}, {2: 2, 3: 1}] * 2
    assert caveats(standings_of(store_totals(tmp_path, list("abcd"), games, duplicate=False))) == []


# a nearly always wins, and b is second by a hair. c wins once and is otherwise last. d has two huge totals.
UNEVEN = [{0: 900, 1: 120, 2: 100, 3: 119}] * 38 + [
    {0: 900, 1: 899, 2: 901, 3: 0},
    {0: 9000, 1: 8001, 2: 0, 3: 8000},
]
UNEVEN += [{0: 9000, 1: 0, 2: 1, 3: 8000}]


@pytest.mark.parametrize(
    ("rank_by", "order"), [("wins", "acdb"), ("points", "adbc"), ("place", "abdc"), ("rating", "abdc")]
)
def test_each_ranking_orders_the_tables_and_the_overall_standings_by_its_own_figure(tmp_path, rank_by, order):
    with Results(store_totals(tmp_path, list("abcd"), UNEVEN, duplicate=False)) as results:
        standings = compute_standings(results, rank_by=rank_by)
    for rows in (standings.tables[0].rows, standings.overall):
        assert "".join(row.bot for row in rows) == order
        # Only by place is there evidence enough for the order of the lower three.
        assert [row.separated for row in rows[1:3]] == [rank_by in ("place", "rating")] * 2


def test_places_at_tables_of_different_sizes_count_from_par(tmp_path):
    plan = make_plan(list("abcde"), [{"games": 2}, {"players": 5, "games": 5}])
    games = [with_totals(0, position, {0: 1, 1: 2}) for position in range(2)]
    games += [with_totals(1, position, {0: 5, 1: 3, 2: 4, 3: 2, 4: 1}) for position in range(5)]
    with Results(store(tmp_path, plan, games)) as results:
        overall = compute_standings(results, rank_by="place").overall
    scores = {row.bot: row.place_score.value for row in overall}
    assert list(scores.items()) == [("c", 0.5), ("b", 0.5), ("a", 0), ("d", -0.5), ("e", -1)]


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games(tmp_path):
    peaks = []
    for count in (10_000, 50_000):
        folder = store_totals(tmp_path / str(count), ["a", "b"], [{0: n % 7, 1: 3} for n in range(count)])
        tracemalloc.start()
        standings_of(folder)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]
