from dataclasses import replace

import pytest
from django.test import Client

from arena.errors import ArenaError
from arena.site.accounts import add_teams, invited_before
from arena.site.ladder.house import take_up
from arena.site.models import Contest, Team
from arena.site.roster import site_roster
from tests.site.world import BOB, PASSWORD, set_contest, team


def start_with_pseudonyms():
    roster = site_roster()
    take_up(replace(roster, site=roster.site.model_copy(update={"pseudonyms": True})), "")


def test_only_a_team_itself_and_the_organiser_see_its_name(world):
    number, own, organiser = team(BOB).pk, world.client(BOB), world.client("organiser")
    start_with_pseudonyms()
    alias = Team.objects.get(pk=number).name
    match = f"/matches/{world.match}"
    for page in ("/", f"/teams/{number}", "/matches", match, "/api/ladder", f"/api{match}/games"):
        shown = world.client().get(page, follow=True).getvalue().decode()
        assert alias in shown and BOB not in shown, page
    for client, page in ((own, "/team"), (organiser, "/organiser/teams")):
        shown = client.get(page, follow=True).content.decode()
        assert alias in shown and BOB in shown, page
    assert Client().post("/sign-in", {"username": BOB, "password": PASSWORD}).status_code == 302
    start_with_pseudonyms()
    assert Team.objects.get(pk=number).name == alias


def test_the_teams_numbers_do_not_follow_the_class_list(world, options):
    with options(pseudonyms=True):
        teams = add_teams([(f"Student {number}", "") for number in range(12)])
    assert sorted(teams, key=lambda each: each.pk) == sorted(teams, key=lambda each: each.name)
    assert invited_before()["student 3"] == teams[3].real_name == "Student 3" != teams[3].name


def test_a_final_that_was_played_under_names_must_be_withdrawn_first(world):
    set_contest(final=Contest.Final.PLAYING)
    with pytest.raises(ArenaError, match="Withdraw it"):
        start_with_pseudonyms()
