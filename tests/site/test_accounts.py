from datetime import datetime, timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core import serializers
from django.test import Client

from arena.site.accounts import add_teams, link_for
from arena.site.models import Announcement, Attempt, Match, Team
from arena.site.refusals import Refusal
from arena.site.submissions import file_of
from tests.site.bots import bidder
from tests.site.world import ADA, BOB, EVE, PASSWORD, accepted, file, set_contest, soon, team


def join(link, password=PASSWORD):
    client = Client()
    form = client.get(link, follow=True)
    if "no longer works" in form.text:
        return None
    client.post(form.request["PATH_INFO"], {"new_password1": password, "new_password2": password})
    return client


def sign_in(name, password, address="10.0.0.1", **headers):
    return Client(REMOTE_ADDR=address, headers=headers).post(
        "/sign-in", {"username": name, "password": password}
    )


def test_a_link_signs_a_team_in_once(world):
    (new,) = add_teams([("Zoë  & Co", "")])
    link = link_for(new.user)
    assert "Zoë &amp; Co" in join(link).get("/team").text
    assert join(link) is None
    assert sign_in(" zoe\u0308 &  CO", PASSWORD).status_code == 302


@pytest.mark.parametrize(("days", "works"), [(6, True), (8, False)])
def test_a_link_lasts_a_week(days, works, world, monkeypatch):
    link = link_for(add_teams([("Late", "")])[0].user)
    monkeypatch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(days))
    assert bool(join(link)) == works


def test_a_reset_ends_the_password_the_session_the_token_and_the_link(world):
    session, old_link = world.client(ADA), link_for(team(ADA).user)
    world.client("organiser").post(f"/organiser/teams/{team(ADA).pk}/reset")
    assert session.get("/team").status_code == 302
    assert world.api(ADA).get(f"/api/submissions/{world.upload}").status_code == 401
    assert sign_in(ADA, PASSWORD).status_code == 200
    assert join(old_link) is None
    link = world.client("organiser").get("/organiser/links.csv").text.split(",")[-1].strip()
    assert join(link).get("/team").status_code == 200


def test_a_renewed_token_outlasts_a_reload_replaces_the_old_and_is_stored_hashed(world):
    ada = world.client(ADA)
    page = ada.post("/team/token", follow=True)
    token = page.text.split('id="token">')[1].split("<")[0]
    assert token in ada.get(page.request["PATH_INFO"]).text
    assert token not in world.client(ADA).get(page.request["PATH_INFO"]).text
    path = f"/api/submissions/{world.upload}"
    assert Client().get(path, headers={"Authorization": f"Bearer {token}"}).status_code == 200
    assert world.api(ADA).get(path).status_code == 401
    assert token[-20:] not in serializers.serialize("json", Team.objects.all()) + str(dict(ada.session))


def test_guessing_a_password_stops_the_guesser_alone(world):
    assert [sign_in(BOB, "guess").status_code for _ in range(9)] == [200] * 8 + [429]
    refused = sign_in(BOB, PASSWORD, **{"X-Forwarded-For": "10.9.9.9"})
    assert refused.status_code == 429 and 0 < int(refused["Retry-After"]) <= 900
    assert sign_in(BOB, PASSWORD, "10.0.0.2").status_code == sign_in(ADA, PASSWORD).status_code == 302
    Attempt.objects.update(made=soon(minutes=-16))
    assert [sign_in(BOB, PASSWORD).status_code for _ in range(10)] == [302] * 10


def test_registration(world, options):
    def register(name, password=PASSWORD):
        return Client().post("/register", {"name": name, "password": password}, follow=True)

    assert register("Newcomers").request["PATH_INFO"] == "/team"
    assert "too common" in register("Weak", "password").text
    assert "too similar" in register("Vowel Movement", "Vowel Movement").text
    assert 'href="/register"' in Client().get("/matches").text
    assert all("is taken" in register(name).text for name in ("NEWCOMERS", "House", "Organiser", "Ｂob"))
    with options(registration="invite"):
        assert register("Uninvited").status_code == 404
    set_contest(deadline=soon(seconds=-1))
    assert register("Late").status_code == 403
    assert Team.objects.count() == 5


@pytest.mark.parametrize("name", ["", " ", "a\0b", "a\u202eb", "x" * 101, "bob", "FINE"])
def test_one_bad_name_adds_nobody(name, world):
    with pytest.raises(Refusal):
        add_teams([("Fine", ""), (name, "")])
    assert not Team.objects.filter(name="Fine").exists()


def test_a_team_that_the_admin_renames_signs_in_by_its_new_name(world):
    path, organiser = f"/admin/site/team/{team(BOB).pk}/change/", world.client("organiser")
    assert "is taken" in organiser.post(path, {"name": "EVE"}).text
    organiser.post(path, {"name": "Robert"})
    assert sign_in("robert", PASSWORD).status_code == 302
    assert "Robert" in Client().get("/").text


def test_a_name_can_be_typed_with_the_marks_of_any_keyboard(world):
    join(link_for(add_teams([("Ada’s “Best” – 2", "")])[0].user))
    for typed in ('ada\'s "best" - 2', "Ada’s “Best” – 2"):
        assert sign_in(typed, PASSWORD).status_code == 302


def test_a_password_can_be_changed_but_not_to_the_name(world):
    (new,) = add_teams([("Vowel Movement", "")])
    assert join(link_for(new.user), "Vowel Movement").get("/team").status_code == 302
    client = join(link_for(new.user))

    def change(old, password):
        form = {"old_password": old, "new_password1": password, "new_password2": password}
        return client.post("/password", form, follow=True).text

    assert "incorrectly" in change("wrong", "eight short words")
    assert "too similar" in change(PASSWORD, "vowel movement")
    assert "has been changed" in change(PASSWORD, "eight short words")
    assert [sign_in(new.name, each).status_code for each in (PASSWORD, "eight short words")] == [200, 302]


def test_an_organiser_adds_and_removes_another(world):
    organiser = world.client("organiser")
    assert organiser.post("/organiser/people/add", {"name": "BOB"}).status_code == 400
    page = organiser.post("/organiser/people/add", {"name": "Admin2"}, follow=True).text
    colleague = join(page.split('readonly value="')[-1].split('"')[0])
    assert sign_in("Admin2", PASSWORD).status_code == 302
    assert "Teams" in colleague.get("/admin/").text and colleague.get("/organiser").status_code == 200
    first, second = User.objects.filter(is_staff=True).order_by("pk")
    assert {
        colleague.post(f"/organiser/people/{each.pk}/remove").status_code for each in (first, second)
    } == {404}
    organiser.post(f"/organiser/people/{second.pk}/remove")
    assert colleague.get("/organiser").status_code == 302


def test_a_form_sent_twice_acts_once(world):
    ada, organiser = world.client(ADA), world.client("organiser")
    for client, path, form, count in (
        (ada, "/team/upload", lambda: {"file": file(bidder())}, team(ADA).versions.count),
        (ada, f"/teams/{team(BOB).pk}/challenge", dict, Match.objects.count),
        (ada, "/team/token", dict, lambda: team(ADA).token_hash),
        (organiser, "/organiser/announce", lambda: {"text": "News"}, Announcement.objects.count),
    ):
        states, places = [count()], []
        for load in ("one", "one", "another"):
            places.append(client.post(path, form() | {"csrfmiddlewaretoken": load})["Location"])
            states.append(count())
        assert states[0] != states[1] == states[2] != states[3] and places[0] == places[1]
    other_file = ada.post(
        "/team/upload", {"file": file(bidder(7)), "csrfmiddlewaretoken": "one"}, follow=True
    )
    assert "version 4" in other_file.text


def test_a_form_sent_after_the_sign_in_has_lapsed_leads_back_to_its_page(world):
    client = Client()
    page = client.post("/team/upload", headers={"Referer": "http://testserver/team"}, follow=True)
    assert "had lapsed" in page.text and 'name="next" value="/team"' in page.text


def test_only_a_team_without_games_can_be_deleted(world):
    organiser, version = world.client("organiser"), accepted(EVE, bidder(8))
    world.client(EVE).post(f"/teams/{team(BOB).pk}/challenge")
    statuses = [organiser.post(f"/organiser/teams/{team(name).pk}/delete").status_code for name in (BOB, EVE)]
    assert statuses == [400, 302] and not file_of(version).exists()
    assert add_teams([(EVE, "")])
