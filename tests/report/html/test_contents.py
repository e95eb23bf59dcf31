"""What goes into the file, and what stays out. These need no browser."""

import json

import pytest

from arena.model.luck import seed_hash
from arena.report.html import replays, survey
from arena.report.html.privacy import publishable
from arena.store.reader import Results
from tests.report.html.sample import GAME_WITH_FAULTS, NAMES, games_in, store_contest
from tests.stats.made_up import PRIVATE_FOLDER, SEED


def test_the_machines_paths_stay_out(report, contest):
    assert not [path for path in (PRIVATE_FOLDER, "my bots", str(contest)) if path in report.read_text()]


@pytest.mark.parametrize(
    ("text", "published"),
    [
        ("cannot run /home/ann/bot: no such file", "cannot run [path]: no such file"),
        ("sent '/home/Ann Lee/my bots/x.py'", "sent '[path]'"),
        ("words=~/lists/a.txt", "words=[path]"),
        ("see file:///srv/a and ../b/c", "see [path]"),
        ("bid 1/2 is not a whole number", "bid 1/2 is not a whole number"),
        ("sent </b> and/or 3 / 4", "sent </b> and/or 3 / 4"),
    ],
)
def test_paths_are_taken_out_of_details(text, published):
    assert publishable(text) == published


def test_the_seed_is_shown_only_once_the_run_has_finished(report, write_report, tmp_path):
    assert str(SEED) in report.read_text()
    unfinished = write_report(store_contest(tmp_path, stop_after=20)).read_text()
    assert str(SEED) not in unfinished
    assert seed_hash(SEED) in unfinished
    assert "Partial standings: 20 of 96 games" in unfinished


def test_the_choice_of_games(write_report, contest):
    games = games_in(write_report(contest).read_text())
    with Results(contest) as results:
        records = list(results.games())

    def picked(reason, bot=None):
        return [records[number] for number, game in games.items() if [reason, bot] in game["reasons"]]

    def gap(record):
        return max(record.totals) - sorted(record.totals)[-2]

    def lead(record, name):
        seat = record.seats.index(name)
        return record.totals[seat] - max(record.totals[:seat] + record.totals[seat + 1 :])

    assert min(map(gap, picked("closest"))) == min(map(gap, records))
    assert max(max(each.totals) for each in picked("highest")) == max(max(each.totals) for each in records)
    assert len({(each.hidden, each.deal) for each in picked("closest")}) == 5
    assert [each.game for each in picked("fault", 0)] == [GAME_WITH_FAULTS]
    for bot, name in enumerate(NAMES):
        leads = [lead(record, name) for record in records if name in record.seats]
        assert [lead(each, name) for each in picked("best", bot) + picked("worst", bot)] == [
            max(leads),
            min(leads),
        ]


def test_replays_keep_to_their_room_and_still_show_every_bot(write_report, contest, monkeypatch):
    monkeypatch.setattr(replays, "MAX_BYTES", 3000)
    path = write_report(contest)
    games = games_in(path.read_text()).values()
    assert sum(len(json.dumps(game | {"reasons": []}, separators=(",", ":"))) for game in games) <= 3000
    assert {bot for game in games for bot in game["seats"]} == set(range(len(NAMES)))
    assert "did not fit" in path.read_text()


def test_an_excluded_bot_is_in_no_replay(write_report, contest):
    games = games_in(write_report(contest, exclude=["ant"]).read_text())
    assert {bot for game in games.values() for bot in game["seats"]} == {1, 2, 3}


def test_a_large_run_is_sampled_and_says_so(write_report, contest, report, monkeypatch):
    assert "even sample" not in report.read_text()
    monkeypatch.setattr(survey, "WORK_LIMIT", 46_000)
    assert "an even sample of 48 games out of 96" in write_report(contest).read_text()
    assert "even sample" not in write_report(contest, sample=False).read_text()


def test_the_chart_libraries_keep_their_licences(report):
    assert report.read_text().count("Permission to use, copy, modify, and/or distribute") == 2
