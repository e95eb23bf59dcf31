"""Every route in every role."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from arena.site.accounts import link_for
from arena.site.ladder import final
from arena.site.ladder.final_run import FinalPlayer
from arena.site.ladder.playing import Player
from arena.site.models import Announcement, Contest, Match
from arena.site.web.urls import urlpatterns
from tests.site.bots import bidder
from tests.site.world import ADA, BOB, EVE, SECRET, accepted, file, set_contest, soon, team

ROLES = ("visitor", "owner", "rival", "organiser", "owner's token", "rival's token", "wrong token")
IN = "sign in"  # sent to the sign-in page

# The owner is Ada. The rival is Eve, who did not play in the match. 302 is a form that was accepted.
ANYONE = (200, 200, 200, 200, 200, 200, 200)
ANYONE_SENT_ON = (302, 302, 302, 302, 302, 302, 302)
OWNERS_API = (401, 200, 404, 401, 200, 404, 401)
OWNERS_PAGE = (IN, 200, 404, 200, IN, IN, IN)
TEAMS_PAGE = (IN, 200, 200, 403, IN, IN, IN)
ORGANISERS_PAGE = (IN, 403, 403, 200, IN, IN, IN)
ORGANISERS_FORM = (IN, 403, 403, 302, IN, IN, IN)

ROUTES = {
    "api-ladder": ("get", "", ANYONE),
    "api-matches": ("get", "", ANYONE),
    "api-games": ("get", "match", ANYONE),
    "api-log": ("get", "match", OWNERS_API),
    "api-upload": ("post", "", (401, 401, 401, 401, 202, 202, 401)),
    "api-submission": ("get", "upload", OWNERS_API),
    "api-file": ("get", "upload", OWNERS_API),
    "ladder": ("get", "", ANYONE),
    "team": ("get", "ada", ANYONE),
    "matches": ("get", "", ANYONE),
    "match": ("get", "match", ANYONE),
    "replay": ("get", "game", ANYONE),
    "rules": ("get", "", ANYONE),
    "starter": ("get", "language", ANYONE),
    "download": ("get", "file", (IN, 200, 200, 200, IN, IN, IN)),
    "final": ("get", "", ANYONE),
    "final-report": ("get", "", ANYONE),
    "final-games": ("get", "", ANYONE),
    "final-log": ("get", "", TEAMS_PAGE),
    "shared-styles": ("get", "", ANYONE),
    "theme-script": ("get", "", ANYONE),
    "sign-in": ("get", "", ANYONE),
    "sign-out": ("post", "", ANYONE_SENT_ON),
    "register": ("get", "", ANYONE),
    "join": ("get", "link", ANYONE_SENT_ON),
    "home": ("get", "", (IN, 302, 302, 302, IN, IN, IN)),
    "my-team": ("get", "", TEAMS_PAGE),
    "upload": ("post", "", (IN, 302, 302, 403, IN, IN, IN)),
    "renew-token": ("post", "", (IN, 302, 302, 403, IN, IN, IN)),
    "token": ("get", "", TEAMS_PAGE),
    "password": ("get", "", (IN, 200, 200, 200, IN, IN, IN)),
    "discard": ("post", "upload", (IN, 400, 404, 403, IN, IN, IN)),
    "challenge": ("post", "bob", (IN, 302, 400, 403, IN, IN, IN)),
    "version": ("get", "upload", OWNERS_PAGE),
    "version-file": ("get", "upload", OWNERS_PAGE),
    "return": ("post", "upload", (IN, 302, 404, 403, IN, IN, IN)),
    "organiser": ("get", "", ORGANISERS_PAGE),
    "pause": ("post", "", ORGANISERS_FORM),
    "deadline": ("post", "", ORGANISERS_FORM),
    "announce": ("post", "", ORGANISERS_FORM),
    "unannounce": ("post", "announcement", ORGANISERS_FORM),
    "reject": ("post", "upload", ORGANISERS_FORM),
    "begin-final": ("post", "", ORGANISERS_FORM),
    "publish-final": ("post", "", ORGANISERS_FORM),
    "withdraw-final": ("post", "", ORGANISERS_FORM),
    "final-results": ("get", "", ORGANISERS_PAGE),
    "roll": ("get", "", ORGANISERS_PAGE),
    "links": ("get", "", ORGANISERS_PAGE),
    "manage": ("get", "ada", ORGANISERS_PAGE),
    "reset": ("post", "ada", ORGANISERS_FORM),
    "disqualify": ("post", "ada", ORGANISERS_FORM),
    "extend": ("post", "ada", ORGANISERS_FORM),
    "decide": ("post", "upload", (IN, 403, 403, 400, IN, IN, IN)),
    "invite": ("post", "", ORGANISERS_PAGE),
    "delete": ("post", "eve", ORGANISERS_FORM),
    "organisers": ("get", "", ORGANISERS_PAGE),
    "add-organiser": ("post", "", ORGANISERS_FORM),
    "reset-other": ("post", "colleague", ORGANISERS_FORM),
    "remove-other": ("post", "colleague", ORGANISERS_FORM),
    "admin-sign-in": ("get", "", (IN,) * 7),
}
AFTER_THE_FINAL = ("final-report", "final-games", "final-log", "final-results", "publish-final")


def test_the_table_has_every_route():
    *own, included = urlpatterns
    assert get_resolver().url_patterns is urlpatterns and included.app_name == "admin"
    assert sorted(route.name for route in own) == sorted(ROUTES)


def client_for(role, world):
    if role == "wrong token":
        return Client(headers={"Authorization": "Bearer arena_0"})
    name = {"visitor": None, "organiser": "organiser"}.get(role, ADA if role.startswith("owner") else EVE)
    return world.api(name) if role.endswith("token") else world.client(name)


def address(name, world):
    kind = ROUTES[name][1]
    if kind == "link":
        return link_for(team(BOB).user)
    if kind == "colleague":
        return reverse(name, args=(User.objects.get_or_create(username="colleague", is_staff=True)[0].pk,))
    arguments = {
        "eve": (team(EVE).pk,),
        "": (),
        "match": (world.match,),
        "game": (world.match, 0),
        "upload": (world.upload,),
        "ada": (team(ADA).pk,),
        "bob": (team(BOB).pk,),
        "language": ("python",),
        "file": ("words.txt",),
        "announcement": (Announcement.objects.get().pk,),
    }
    return reverse(name, args=arguments[kind])


def ask(role, name, world):
    with transaction.atomic():
        if name in AFTER_THE_FINAL:
            set_contest(final=Contest.Final.PUBLISHED)
        if name == "begin-final":
            set_contest(deadline=soon(seconds=-1), final_number=7)
        client, method = client_for(role, world), ROUTES[name][0]
        form = {"file": file(bidder()), "text": "News", "name": "New"} if method == "post" else None
        response = getattr(client, method)(address(name, world), form)
        body = response.getvalue()
        transaction.set_rollback(True)
    return IN if response.get("Location", "").startswith("/sign-in") else response.status_code, body


@pytest.mark.parametrize("role", ROLES)
def test_each_role_gets_what_is_its_due_and_no_secret(role, world):
    seeds = [*Match.objects.values_list("seed", flat=True), Contest.objects.get().final_seed]
    # The final's files are moved aside by the last of these.
    answers = {
        name: ask(role, name, world) for name in sorted(ROUTES, key=lambda name: name == "begin-final")
    }
    assert {name: status for name, (status, _) in answers.items()} == {
        name: statuses[ROLES.index(role)] for name, (_, _, statuses) in ROUTES.items()
    }

    def holding(*texts):
        return {name for name, (_, body) in answers.items() if any(text.encode() in body for text in texts)}

    assert holding(*seeds) == {"final-report"} | ({"final-results"} if role == "organiser" else set())
    assert holding("ada-secret") == {
        "owner": {"api-log", "api-submission", "api-file", "match", "version", "version-file", "final-log"},
        "owner's token": {"api-log", "api-submission", "api-file"},
        "organiser": {"version", "version-file"},
    }.get(role, set())
    assert holding("bob speaks") == set()
    assert holding("ada@example.org") == ({"roll", "manage"} if role == "organiser" else set())
    pages = {name for name, (_, body) in answers.items() if body.startswith(b"<!doctype html>")}
    assert "ladder" in pages and not pages & holding(ADA, SECRET, "<i>all")


@pytest.mark.parametrize("state", ["not begun", "playing", "played"])
def test_an_unpublished_final_shows_only_its_hash(state, world):
    set_contest(final=state)
    contest = Contest.objects.get()
    for who in (None, ADA):
        client = world.client(who)
        page = client.get("/final").text
        assert contest.final_seed_hash in page
        assert contest.final_seed not in page and "standings" not in page
        assert {client.get(path).status_code for path in ("/final/report", "/final/games.jsonl")} == {404}
    assert client.get("/final/log").status_code == 404
    assert world.client("organiser").get("/final/report").status_code == (200 if state == "played" else 404)


def test_the_published_final_leads_with_what_ranks_it(world):
    set_contest(final=Contest.Final.PUBLISHED)
    page = world.client().get("/final").text
    assert "Ranked by win share, then by points" in page and Contest.objects.get().final_seed in page


@pytest.mark.slow
def test_a_faults_detail_is_for_its_own_team(world):
    accepted(ADA, bidder(each_bid="print('bid', fields[0], 'ada-secret', flush=True); continue"))
    Player("job").step()
    match = team(ADA).active.seats.get().match_id
    set_contest(deadline=soon(seconds=-1))
    final.begin()
    FinalPlayer(1, None).step()
    final.publish()
    paths = [f"/api/matches/{match}/games", f"/matches/{match}", f"/matches/{match}/games/0"]
    public = ["/final", "/final/report", "/final/games.jsonl", "/matches", f"/teams/{team(ADA).pk}"]

    def quoting(client):
        answers = {path: client.get(path) for path in paths + public}
        assert {answer.status_code for answer in answers.values()} == {200}
        return [path for path, answer in answers.items() if b"ada-secret" in answer.getvalue()]

    assert quoting(world.client()) == quoting(world.client(BOB)) == quoting(world.api(BOB)) == []
    assert (quoting(world.client(ADA)), quoting(world.api(ADA))) == (paths, paths[:1])
    assert b'"kind": "illegal", "detail": ""' in world.client().get("/final/games.jsonl").getvalue()
    assert "games/0#replay?game=0&amp;fault=0" in world.client(ADA).get(paths[1]).text


def test_the_shared_ladder_page_is_each_readers_own(world):
    for who, tab in ((ADA, "My team"), (BOB, "My team"), ("organiser", "Organise")):
        client = Client(enforce_csrf_checks=True)
        client.cookies = world.client(who).cookies
        page = client.get("/").text
        assert tab in page and (who == "organiser" or f'data-own="{team(who).pk}"' in page)
        token = page.split('name="csrfmiddlewaretoken" value="')[1].split('"')[0]
        after = client.post("/sign-out", {"csrfmiddlewaretoken": token}, follow=True).text
        assert "Sign in" in after and tab not in after and "csrf" not in after


def test_a_form_from_another_site_is_refused(world):
    client = Client(enforce_csrf_checks=True)
    client.cookies = world.client("organiser").cookies
    forms = [name for name, (method, *_) in ROUTES.items() if method == "post" and name != "api-upload"]
    assert all("form has expired" in client.post(address(name, world)).text for name in forms)
    assert {client.get(address(name, world)).status_code for name in forms} == {405}


def test_the_admin_is_the_organisers_and_shows_no_seed(world):
    organiser, ada = world.client("organiser"), world.client(ADA)
    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for path in (listing, f"{listing}{model.objects.last().pk}/change/"):
            page = organiser.get(path)
            assert page.status_code == 200 and Match.objects.last().seed not in page.text
            assert ada.get(path, follow=True).request["PATH_INFO"] == "/sign-in"
