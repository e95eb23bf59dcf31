from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core import serializers
from django.test import Client

from arena.site.accounts import add_teams, link_for
from arena.site.models import Attempt, Team
from arena.site.refusals import Refusal
from tests.site.world import ADA, BOB, PASSWORD, set_contest, soon, team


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


def test_a_renewed_token_replaces_the_old_and_is_stored_hashed(world):
    token = world.client(ADA).post("/team/token").text.split('id="token">')[1].split("<")[0]
    path = f"/api/submissions/{world.upload}"
    assert Client().get(path, headers={"Authorization": f"Bearer {token}"}).status_code == 200
    assert world.api(ADA).get(path).status_code == 401
    assert token[-20:] not in serializers.serialize("json", Team.objects.all())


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
