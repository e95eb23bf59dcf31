import csv
import io
import json

import pytest

from arena.classroom.season import join_weeks
from arena.errors import ArenaError
from tests.stats.made_up import store_totals


@pytest.fixture
def weeks(tmp_path):
    """Points a round by week: ann 10, 0, 5; =bo 5, 4, missed; cy 0, 8, 2."""
    totals = [
        {"ann": 200, "=bo": 150, "cy": 100},
        {"ann": 100, "=bo": 140, "cy": 180},
        {"ann": 150, "cy": 120},
    ]
    return [
        store_totals(tmp_path / f"week{number}", list(week), [dict(enumerate(week.values()))] * 6)
        for number, week in enumerate(totals, start=1)
    ]


def scores(*arguments, **options):
    return [(row.rank, row.bot, pytest.approx(row.score)) for row in join_weeks(*arguments, **options).rows]


def test_a_missed_week_counts_as_the_lowest_score_or_not_at_all(weeks):
    assert scores(weeks, [1, 1, 2], "points") == [(1, "ann", 5), (2, "=bo", 3.25), (3, "cy", 3)]
    assert scores(weeks, [1, 1, 2], "points", missed="skip") == [(1, "ann", 5), (2, "=bo", 4.5), (3, "cy", 3)]


def test_each_bots_own_worst_week_is_dropped_and_a_missed_one_first(weeks):
    assert scores(weeks, [1, 1, 1], "points", drop_worst=1) == [
        (1, "ann", 7.5),
        (2, "cy", 5),
        (3, "=bo", 4.5),
    ]


def test_weeks_with_different_tables_share_one_scale_and_equal_bots_a_rank(weeks):
    assert scores(weeks[:2], [1, 1], "place") == [(1, "ann", 0), (1, "=bo", 0), (1, "cy", 0)]
    assert scores(weeks, [1, 1, 1])[0] == (1, "ann", (1 - 0.5 + 1) / 3)


def test_every_format_marks_the_missed_week(arena, weeks):
    def shown(format):
        return arena(
            "season", *weeks, "--rank-by", "points", "--weights", "1, 1, 2", "--format", format
        ).stdout

    assert shown("text").splitlines()[4].split() == ["2", "=bo", "3.2", "5.0", "4.0", "2.0", "m"]
    row = json.loads(shown("json"))["rows"][1]
    assert (row["bot"], row["missed"], row["weeks"][2]["missed"]) == ("=bo", 1, True)
    line = list(csv.DictReader(io.StringIO(shown("csv"))))[1]
    assert (line["bot"], line["score"], line["score week3"], line["missed_weeks"]) == (
        "'=bo",
        "3.25",
        "2.0",
        "week3",
    )


def test_names_that_nearly_match_get_a_warning(weeks, tmp_path):
    later = store_totals(tmp_path / "later", ["Ann", "cy"], [{0: 1, 1: 2}] * 2)
    assert join_weeks([*weeks, later], [1] * 4).warnings == [
        "ann and Ann count as different bots, since names must match exactly."
    ]


def test_what_makes_no_season_is_refused(weeks):
    for arguments, options, said in [
        ((weeks, [1, 1]), {}, "a weight for each of the 3 weeks"),
        ((weeks, [1, 1, 0]), {"drop_worst": 2}, "no week with a weight would be left"),
        ((weeks, [0, 0, 0]), {}, "--weights gives every week 0"),
        ((weeks[:1] * 2, [1, 1]), {}, "given twice"),
        ((weeks, [1, 1, 1]), {"exclude": ["dee"]}, "cannot exclude dee"),
    ]:
        with pytest.raises(ArenaError, match=said):
            join_weeks(*arguments, **options)
