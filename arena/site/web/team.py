"""A team's own pages."""

import secrets
import time

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from arena.site.accounts import renew_token, token_again
from arena.site.ladder.scheduling import challenge
from arena.site.models import Announcement, Contest, Match, Team, Version
from arena.site.space import quota
from arena.site.submissions import discard, receive, return_to, space_used, why_frozen
from arena.site.web.access import require_own
from arena.site.web.api import as_uploaded
from arena.site.web.frame import origin
from arena.site.web.guard import arrival
from arena.site.web.public import team_record

FAULTY_MATCHES = 5
TOKEN_SHOWN = 600  # seconds, to the browser that asked for it


@never_cache  # so that Back brings fresh forms, which are not taken for repeats
def dashboard(request: HttpRequest, team: Team) -> HttpResponse:
    contest = Contest.objects.get()
    faulty = team.seats.filter(version=team.active_id, faults__gt=0).order_by("-match")
    shown = {
        "announcements": Announcement.objects.all(),
        "deadline": team.deadline(contest),
        "frozen": why_frozen(team, contest, timezone.now()),
        "versions": team.versions.defer("log").order_by("-number"),
        "faulty": faulty[:FAULTY_MATCHES],
        "waiting": team.challenges.filter(state__in=(Match.State.QUEUED, Match.State.PLAYING)),
        "origin": origin(request),
        "used": space_used(team),
        "quota": quota(),
    }
    return render(request, "site/dashboard.html", team_record(team) | shown)


def upload(request: HttpRequest, team: Team) -> HttpResponse:
    return redirect("version", receive(team, request.FILES.get("file"), arrival(request)).pk)


def new_token(request: HttpRequest, team: Team) -> HttpResponse:
    renew_token(team, nonce := secrets.token_hex())
    request.session["token"] = nonce, time.time() + TOKEN_SHOWN
    request.session.save()  # before a second click is sent on to the page
    return redirect("token")


@never_cache
def token(request: HttpRequest, team: Team) -> HttpResponse:
    nonce, until = request.session.get("token", ("", 0))
    shown = token_again(team, nonce) if time.time() < until else None
    return render(request, "site/token.html", {"token": shown, "origin": origin(request)})


def challenge_rival(request: HttpRequest, team: Team, number: int) -> HttpResponse:
    return redirect("match", challenge(team, get_object_or_404(Team, pk=number)).pk)


def version(request: HttpRequest, number: int) -> HttpResponse:
    found = _upload(request, number)
    return render(request, "site/version.html", {"version": found})


def version_file(request: HttpRequest, number: int) -> FileResponse:
    return as_uploaded(_upload(request, number))


def return_to_version(request: HttpRequest, team: Team, number: int) -> HttpResponse:
    found = get_object_or_404(team.versions, pk=number)
    return_to(found, arrival(request))
    messages.success(request, f"Version {found.number} plays again.")
    return redirect("my-team")


def discard_version(request: HttpRequest, team: Team, number: int) -> HttpResponse:
    discard(get_object_or_404(team.versions, pk=number))
    return redirect("my-team")


def _upload(request: HttpRequest, number: int) -> Version:
    found = get_object_or_404(Version.objects.select_related("team").exclude(team__user=None), pk=number)
    require_own(request, found.team)
    return found
