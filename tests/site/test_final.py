import json
import re
import sqlite3
from contextlib import closing

import pytest
from django.conf import settings
from django.utils.html import escape

from arena.site.ladder import final, final_run
from arena.site.ladder.final_run import FinalPlayer
from arena.site.ladder.shelves import Unusable
from arena.site.models import Contest
from arena.site.roster import keep_copy, read_roster
from tests.site.bots import write_roster
from tests.site.world import ADA, BOB, EVE, accepted, set_contest, soon, team


def play():
    """The teams that the page then ranks."""
    FinalPlayer(1, None).step()
    contest = Contest.objects.get()
    return [row["team"] for row in contest.final_standings["rows"]] if contest.final_played else None


def begin_with(tmp_path, **keys):
    keep_copy(read_roster(write_roster(tmp_path, **keys)), settings.HOME)
    set_contest(deadline=soon(seconds=-1))
    final.begin()


def disqualify(world, name, wanted="yes", **form):
    path = f"/organiser/teams/{team(name).pk}/disqualify"
    return world.client("organiser").post(path, {"disqualified": wanted, **form}).status_code


def games():
    return settings.HOME.final_games.read_text().splitlines()


@pytest.mark.slow
def test_a_disqualification_plays_a_table_of_all_again_and_keeps_the_old_run(world, arena, tmp_path):
    begin_with(
        tmp_path, tournaments=[{"name": "all-in", "players": "all", "hidden": 5, "rounds": 1, "games": 6}]
    )
    first, old_games = play(), games()
    final.publish()
    assert disqualify(world, BOB) == 400 and Contest.objects.get().published
    disqualify(world, BOB, replay="on")
    assert world.client().get("/final/report").status_code == 404
    ranked = play()
    table = json.loads(arena("table", settings.HOME.final, "--format", "json").stdout)
    assert ranked == [row["bot"] for row in table["overall"]] and set(ranked) == {ADA, "house"}
    assert "Bob</bdi> (disqualified)" in world.client("organiser").get("/final").text
    (kept,) = settings.HOME.root.glob("replaced-final-*")
    assert (kept / "games.jsonl").read_text().splitlines() == old_games

    disqualify(world, ADA, replay="on")
    assert play() is None and "too few bots" in world.client("organiser").get("/final").text
    for name in (ADA, BOB):
        disqualify(world, name, "no", replay="on")
    assert play() == first and games() == old_games and not kept.exists()


@pytest.mark.slow
def test_a_bot_that_does_not_start_is_tried_again_and_then_the_organiser_decides(
    world, monkeypatch, tmp_path
):
    started, failures = final_run.started, {ADA: 2, BOB: 6}

    def in_a_busy_moment(version, alone):
        if failures.get(version.team.name):
            failures[version.team.name] -= 1
            raise Unusable("it failed to start: too slow")
        return started(version, alone)

    monkeypatch.setattr(final_run, "started", in_a_busy_moment)
    monkeypatch.setattr(final_run, "PAUSES", (0, 0, 0))
    organiser, decide = world.client("organiser"), f"/organiser/final/versions/{team(BOB).active_id}"
    begin_with(tmp_path)
    assert play() is play() is None and failures == {ADA: 0, BOB: 3}
    assert "too slow" in organiser.get("/final").text and "waits for you" in organiser.get("/organiser").text
    assert "too slow" not in world.client().get("/final").text
    organiser.post(decide)
    assert play() is None and failures[BOB] == 0
    organiser.post(decide, {"leave-out": ""})
    assert set(play()) == {ADA, "house"}
    set_contest(final=Contest.Final.PLAYING)  # as after a restart, when it would start
    assert set(play()) == {ADA, "house"}
    organiser.post(decide)
    assert set(play()) == {ADA, BOB, "house"}


def cut_short():
    with closing(sqlite3.connect(settings.HOME.final / "results.sqlite")) as database, database:
        database.execute("DELETE FROM games WHERE position = 3")
    set_contest(final=Contest.Final.PLAYING)


def test_a_final_that_was_cut_short_goes_on_to_the_same_games_under_any_new_roster(world, tmp_path):
    whole = games()
    cut_short()
    other = write_roster(tmp_path, bots=["random"], move_time="1s", tournaments=[{"name": "other"}])
    keep_copy(read_roster(other), settings.HOME)
    assert "5 of 6 games" in world.client().get("/final").text
    assert play() and games() == whole and not list(settings.HOME.root.glob("replaced-*"))


@pytest.mark.slow
def test_a_run_that_cannot_go_on_is_kept_and_played_anew(world):
    whole = games()
    cut_short()
    with closing(sqlite3.connect(settings.HOME.final / "results.sqlite")) as database, database:
        database.execute("""UPDATE run SET plan = replace(plan, '"move_time": 10.0', '"move_time": 9.0')""")
    assert play() and games() == whole and list(settings.HOME.root.glob("replaced-*"))


@pytest.mark.parametrize("state", ["playing", "played", "published"])
def test_a_withdrawn_final_is_kept_and_the_next_has_a_new_seed(state, world):
    organiser, seed = world.client("organiser"), Contest.objects.get().final_seed
    set_contest(final=state, deadline=soon(seconds=-1))
    organiser.post("/organiser/final/withdraw")
    assert Contest.objects.get().final_seed != seed
    assert "has withdrawn 1 earlier final" in world.client().get("/final").text
    final.begin()
    assert (settings.HOME.root / "withdrawn-final-1" / "results.sqlite").exists()
    assert organiser.post("/organiser/final/publish").status_code == 400


@pytest.mark.slow
def test_the_page_says_what_ranks_the_bots_and_warns_as_the_report_does(world, tmp_path):
    accepted(EVE)
    few = [{"name": name, "players": 2, "hidden": 5, "rounds": 1, "games": 4} for name in ("a", "b")]
    begin_with(tmp_path, tournaments=few)
    play()
    page = world.client("organiser").get("/final").text
    assert "Ranked by overall score" in page and "2 groups of bots never met" in page


@pytest.mark.slow
def test_a_knockout_is_drawn_and_its_winner_comes_first(world, arena, tmp_path):
    short = {"hidden": 5, "rounds": 1, "games": 2}
    cup = {"name": "cup", "pairing": "knockout", "entrants": {"from": "open", "top": 8}}
    begin_with(tmp_path, tournaments=[short | {"name": "open", "pairing": "swiss", "stages": 9}, short | cup])
    ranked = play()
    assert 'class="bracket"' not in world.client().get("/final").text
    final.publish()
    page = world.client().get("/final").text
    assert re.findall(r'class="match-winner".*?<bdi>(.*?)</bdi>', page)[-1] == escape(ranked[0])
    assert "Ranked by rank in cup, then by rank in open" in page
    assert "every pairing" in arena("verify", settings.HOME.final).stdout
