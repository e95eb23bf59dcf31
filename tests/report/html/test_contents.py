"""What goes into the file, and what stays out. These need no browser."""

import json
import re

import pytest

from arena.games.words import offensive
from arena.games.words.lexicon import Lexicon
from arena.model.luck import seed_hash
from arena.model.record import Fault, SitOut
from arena.report.html import replays, survey
from arena.report.html.causes import Cause, Example
from arena.report.html.page import Report, ReportOptions, render_replays
from arena.report.html.privacy import publishable
from arena.store.reader import Results
from tests.report.html.classroom import CARELESS, HEBREW, PERSIAN, RARE_GAME
from tests.report.html.sample import GAME_WITH_FAULTS, NAMES, data_in, games_in, store_contest
from tests.stats.made_up import PRIVATE_FOLDER, SEED, make_plan, store_played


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


def test_the_seed_is_shown_only_if_asked_for_and_the_run_has_finished(
    report, contest, write_report, tmp_path
):
    assert str(SEED) not in report.read_text()
    assert str(SEED) in write_report(contest, reveal_seed=True).read_text()
    unfinished = write_report(store_contest(tmp_path, stop_after=20), reveal_seed=True).read_text()
    assert str(SEED) not in unfinished
    assert seed_hash(SEED) in unfinished
    assert "Partial standings: 20 of 96 games" in unfinished


def test_no_replay_gives_away_a_deal_that_is_still_being_played(write_report, tmp_path):
    assert list(games_in(write_report(store_contest(tmp_path, stop_after=7)).read_text())) == [0, 1, 2, 3]


def test_each_table_says_what_ranks_it(report):
    notes = re.findall("Bots rank by (.*?),", report.read_text())
    assert notes == ["overall score"] + ["win share"] * 4


def test_a_bot_that_sat_out_made_no_bids_and_missed_no_words(write_report, tmp_path):
    def bench_ant(record):
        seat = record.seats.index("ant")
        record.sat_out.append(SitOut(seat, (1, 1)))
        (played,) = record.rounds
        played.totals[seat] -= played.scores[seat]
        played.words[seat], played.scores[seat] = None, 0

    plan = make_plan(["ant", "bee"], [{"games": 4, "rounds": 1}])
    page = write_report(store_played(tmp_path, plan, tamper=bench_ant)).read_text()
    ant, bee = (bot["survey"] for bot in data_in(page)["bots"])
    assert (ant["missedWords"], ant["byTable"]["0"]["words"]) == ([], [0, 0, 0])
    assert sum(ant["byTable"]["0"]["stages"][0]) == 0 < sum(bee["byTable"]["0"]["stages"][0])
    games = games_in(page).values()
    assert {each["best"][game["seats"].index(0)] for game in games for each in game["rounds"]} == {None}


def test_no_offensive_word_is_offered_or_held_up(write_report, tmp_path, monkeypatch):
    lexicon = Lexicon("rude", ["ABO", "WOP", "WOG", "YID", "FAG", "JEW", "GYP"])
    folder = store_played(tmp_path, make_plan(["ant", "bee"], [{"games": 12}], lexicon=lexicon), lexicon)

    def offered():
        page = write_report(folder).read_text()
        lists = [
            bot["survey"][kind] for bot in data_in(page)["bots"] for kind in ("bestWords", "missedWords")
        ]
        rounds = [each for game in games_in(page).values() for each in game["rounds"]]
        return {each["word"] for listed in lists for each in listed}.union(*(each["best"] for each in rounds))

    assert offered() == {None}
    monkeypatch.setattr(offensive, "_listed", frozenset)
    assert offered() & lexicon.words


def test_a_causes_examples_all_differ():
    cause = Cause()
    for game, points in enumerate([90, 90, 90, 90, 80, 80, 70, 60]):
        cause.offer(Example(game, Fault(0, (1, 1), "illegal", f"bid 999 is above its {points} points")))
    assert [example.game for example in cause.examples] == [0, 4, 6]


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


def test_every_link_to_a_word_or_a_fault_has_its_game_while_there_is_room(class_report):
    page = class_report.read_text()
    linked = set()
    for bot in data_in(page)["bots"]:
        examples = [
            each for causes in bot["causes"].values() for cause in causes for each in cause["examples"]
        ]
        linked |= {
            each["game"] for each in (*bot["survey"]["bestWords"], *bot["survey"]["missedWords"], *examples)
        }
    assert len(linked) > 50
    assert linked <= games_in(page).keys()


def test_each_cause_is_counted_over_all_games_and_a_rare_detail_is_among_its_examples(
    class_report, classroom
):
    with Results(classroom) as results:
        rounds = [game.settings["rounds"] for game in results.games() if CARELESS in game.seats]
    (bot,) = (bot for bot in data_in(class_report.read_text())["bots"] if bot["key"] == CARELESS)
    counts = {
        table: [(each["cause"], each["times"]) for each in causes] for table, causes in bot["causes"].items()
    }
    assert counts["all"] == [("Illegal bid", 2 * sum(rounds)), ("Illegal word", sum(rounds))]
    assert counts["0"] == [("Illegal bid", 2 * 3 * 14), ("Illegal word", 3 * 14)]
    assert [each["game"] for each in bot["causes"]["all"][1]["examples"] if "ZEBRA" in each["detail"]] == [
        RARE_GAME
    ]


def test_names_stay_as_typed_and_those_that_run_right_to_left_are_isolated(write_report, classroom):
    page = write_report(classroom, exclude=[HEBREW]).read_text()
    assert f"<bdi>{PERSIAN}</bdi>" in page
    assert "<bdi>山田\u3000太郎</bdi>" in page
    assert f"Excluded: <bdi>{HEBREW}</bdi>." in page
    names = {bot["key"]: bot["name"] for bot in data_in(page)["bots"] if bot}
    assert (names[PERSIAN], names["ant"]) == (f"\u2068{PERSIAN}\u2069", "ant")


def test_a_teams_report_has_its_own_games_and_nothing_of_another_teams_faults(classroom, monkeypatch):
    monkeypatch.setattr(replays, "MAX_BYTES", 50_000)
    with Results(classroom) as results:
        report = Report(results, ReportOptions(seed=False))
        bee, careless = ("".join(report.page(team)) for team in ("bee", CARELESS))
        place = results.plan.names.index("bee")
    assert "no reply in 100 ms" in bee
    assert "no reply in 100 ms" not in careless
    assert "is not on the list" in careless
    assert not [text for text in ("is not on the list", "bid 999", str(SEED), seed_hash(SEED)) if text in bee]
    assert all(place in game["seats"] for game in games_in(bee).values())
    assert RARE_GAME in games_in(bee)
    assert (data_in(bee)["team"], data_in(bee)["home"]) == (place, "#bot")


def test_a_public_report_can_keep_every_faults_detail_out(write_report, classroom):
    page = write_report(classroom, fault_details=False, home=("Ladder", "/")).read_text()
    assert not [text for text in ("is not on the list", "bid 999", "no reply in") if text in page]
    assert '<a href="/">Ladder</a>' in page


@pytest.mark.parametrize("team", [None, "bee"])
def test_a_page_of_replays_has_no_seed_and_no_other_teams_details(classroom, team):
    with Results(classroom) as results:
        table, records = results.plan.tables[1], [results.game(RARE_GAME), results.game(RARE_GAME + 1)]
        page = render_replays(table.game, table, records, results.equipment, "Match 1", team)
    assert list(games_in(page)) == [RARE_GAME, RARE_GAME + 1]
    assert ("no reply in 100 ms" in page) == (team == "bee")
    assert not [text for text in ("bid 999", str(SEED), seed_hash(SEED)) if text in page]


@pytest.mark.parametrize(
    ("rank_by", "first_column"),
    [("wins", "Win share"), ("points", "Points a round"), ("place", "Place"), ("rating", "Rating")],
)
def test_what_ranks_the_bots_comes_first(write_report, contest, rank_by, first_column):
    duels = write_report(contest, rank_by=rank_by).read_text().split('data-table="3"')[1].split("</table>")[0]
    assert re.findall(r"<button[^>]*>(.*?)</button>", duels)[2] == first_column
    rows = duels.split("<tbody>")[1].split("<tr>")[1:]
    merits = [float(re.findall(r'data-key="(.*?)"', row)[1]) for row in rows]
    assert merits == sorted(merits, reverse=rank_by != "place")
