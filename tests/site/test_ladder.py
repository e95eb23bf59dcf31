import json
import shutil

import pytest
from django.db.models import Sum

from arena.errors import ArenaError, MachineError
from arena.site.ladder import playing
from arena.site.ladder.matches import store
from arena.site.ladder.playing import Player, play
from arena.site.ladder.rating import update_ratings
from arena.site.ladder.scheduling import challenge, claim
from arena.site.models import Contest, Match, Pair, Seat, StoredGame, Version
from arena.site.refusals import Refusal, TooOften
from arena.site.web import listing
from tests.site.bots import bidder, zipped
from tests.site.world import ADA, BOB, EVE, accepted, set_contest, team


def next_match(challenges_first=True, debuts_only=False):
    return claim("job", debuts_only=debuts_only, challenges_first=challenges_first)


def teams_in(match):
    return set(match.seats.values_list("team__name", flat=True))


def ladder(world):
    return world.client().get("/api/ladder").json()


def test_the_api_agrees_with_itself(world, monkeypatch):
    monkeypatch.setattr(listing, "PAGE", 2)
    client, shown, matches, page = world.client(), ladder(world), [], "/api/matches"
    while page:
        answer = client.get(page).json()
        matches, page = matches + answer["matches"], answer["next"]
    assert [match["id"] for match in matches] == sorted(
        Match.objects.values_list("pk", flat=True), reverse=True
    )
    assert shown["games"] == sum(match["games"] for match in matches if match["rated"]) > 0
    assert [row["rank"] for row in shown["rows"]] == [1, 2, 3]
    for row in shown["rows"]:
        own = [match for match in matches if row["team"] in match["teams"]]
        assert client.get("/api/matches", {"team": row["team"]}).json()["matches"] == own[:2]
        assert row["games"] == sum(match["games"] for match in own if match["rated"])
        assert row["low"] < row["rating"] < row["high"]

    latest = matches[0]
    games = list(map(json.loads, client.get(f"/api/matches/{latest['id']}/games").text.splitlines()))
    assert [game["game"] for game in games] == list(range(latest["games"]))
    totals = [dict(zip(game["seats"], game["rounds"][-1]["totals"], strict=True)) for game in games]
    won = sum((each[ADA] > each[BOB]) + (each[ADA] == each[BOB]) / 2 for each in totals)
    assert dict(zip(latest["teams"], latest["wins"], strict=True)) == {ADA: won, BOB: len(games) - won}


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/matches?team=nobody", 404),
        ("/api/matches?team=%00", 404),
        ("/api/matches?before=x", 400),
        (f"/api/matches/{10**30}/games", 404),
        ("/api/nothing", 404),
        ("/api/submissions", 405),
    ],
)
def test_a_bad_request_gets_an_error_in_json(path, status, world):
    answer = world.client().get(path)
    assert answer.status_code == status and list(answer.json()) == ["error"]


def test_a_match_counts_once_and_shows_nothing_until_it_is_finished(world):
    def counts():
        met = Pair.objects.aggregate(met=Sum("met"))["met"]
        return Contest.objects.get().games, met, StoredGame.objects.count()

    before, match = counts(), next_match()
    (outcome,) = play([match], None)
    assert world.client().get(f"/api/matches/{match.pk}/games").status_code == 404
    store(outcome)
    store(outcome)
    assert counts() == tuple(count + match.games for count in before)


def test_matches_that_are_played_together_keep_their_games_and_logs_apart(world):
    matches = [challenge(team(ADA), team(BOB)), challenge(team(BOB), team("house"))]
    assert Player("job", at_once=3).step()
    for match, rival in zip(matches, (ADA, "house"), strict=True):
        games = world.client().get(f"/api/matches/{match.pk}/games").text.splitlines()
        assert {frozenset(json.loads(game)["seats"]) for game in games} == {frozenset((BOB, rival))}
        log = world.api(BOB).get(f"/api/matches/{match.pk}/log").text
        assert log.count("bob speaks") == 2 and "ada-secret" not in log


def test_a_new_version_plays_first_and_against_a_quick_rival(world):
    Version.objects.filter(team__name__in=(ADA, BOB)).update(pace=60)
    Version.objects.filter(team__name="house").update(pace=0.1)
    challenge(team(ADA), team(BOB))
    assert next_match(debuts_only=True) is None
    accepted(EVE)
    assert EVE in [row["team"] for row in ladder(world)["rows"]]
    assert teams_in(next_match()) == {EVE, "house"}
    accepted(EVE)
    assert next_match(debuts_only=True) is None


def test_a_slow_bot_holds_one_job(world):
    Version.objects.update(pace=0.1)
    Version.objects.filter(team__name=BOB).update(pace=60)
    assert sum(BOB in teams_in(next_match()) for _ in range(30)) == 1


def test_challengers_take_turns_and_leave_room_for_rated_games(world, options):
    for name, rival in ((ADA, BOB), (ADA, BOB), (BOB, ADA)):
        challenge(team(name), team(rival))
    assert next_match(challenges_first=False).rated
    assert [next_match().challenger.name for _ in range(2)] == [BOB, ADA]
    assert getattr(next_match(), "rated", True)
    with options(challenges_per_hour=3), pytest.raises(TooOften):
        challenge(team(ADA), team(BOB))
    for rival in (ADA, EVE):
        with pytest.raises(Refusal, match="another team"):
            challenge(team(ADA), team(rival))


def test_a_paused_ladder_plays_nothing(world):
    for paused in ("yes", "no"):
        world.client("organiser").post("/organiser/pause", {"paused": paused})
        assert (next_match() is None) == (paused == "yes")
    set_contest(final=Contest.Final.PLAYING)
    assert next_match() is None


def test_a_disqualified_teams_games_count_for_nobody_until_it_is_reinstated(world):
    Pair.objects.all().delete()
    ada, bob, house = (team(name).active_id for name in (ADA, BOB, "house"))
    Pair.objects.create(first_id=house, second_id=ada, met=100, ahead=50)
    Pair.objects.create(first_id=house, second_id=bob, met=100, ahead=10)
    Pair.objects.create(first_id=ada, second_id=bob, met=100, ahead=90)
    for disqualified, order in (("yes", {ADA: 1500, "house": 1500}), ("no", None)):
        world.client("organiser").post(
            f"/organiser/teams/{team(BOB).pk}/disqualify", {"disqualified": disqualified}
        )
        update_ratings()
        ratings = {row["team"]: row["rating"] for row in ladder(world)["rows"]}
        assert ratings == order if order else ratings[ADA] > ratings[BOB] > ratings["house"]
        assert (world.api(BOB).post("/api/submissions").status_code == 403) == bool(order)


def test_a_version_that_no_longer_builds_sits_out_and_loses_nothing(world):
    files = {"bot.yml": "build: exit 1\nrun: python3 bot.py", "bot.py": bidder()}
    version = accepted(EVE, zipped(files), file_name="bot.zip")
    with pytest.raises(ArenaError, match="Eve v1 sits out"):
        Player("job").step()
    assert Seat.objects.get(version=version).match.state == Match.State.DROPPED
    assert EVE not in teams_in(next_match())
    assert "Eve v1</bdi> cannot be built" in world.client("organiser").get("/organiser").text


def test_a_match_during_which_the_cache_went_is_played_again(world, monkeypatch, tmp_path):
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(playing, "run_locally", lambda *arguments, jobs: shutil.rmtree(tmp_path / "cache"))
    player, games = Player("job"), StoredGame.objects.count()
    for _ in range(2):
        with pytest.raises(MachineError):
            player.step()
    assert Match.objects.get(state=Match.State.PLAYING).failures == 1
    assert StoredGame.objects.count() == games
