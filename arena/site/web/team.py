"""A team's own pages."""

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from arena.site.accounts import renew_token
from arena.site.ladder.scheduling import challenge
from arena.site.models import Announcement, Contest, Match, Team, Version
from arena.site.submissions import receive, return_to, why_frozen
from arena.site.web.access import require_own
from arena.site.web.api import as_uploaded
from arena.site.web.frame import origin
from arena.site.web.guard import arrival
from arena.site.web.public import team_record

FAULTY_MATCHES = 5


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
    }
    return render(request, "site/dashboard.html", team_record(team) | shown)


def upload(request: HttpRequest, team: Team) -> HttpResponse:
    return redirect("version", receive(team, request.FILES.get("file"), arrival(request)).pk)


@never_cache
def new_token(request: HttpRequest, team: Team) -> HttpResponse:
    return render(request, "site/token.html", {"token": renew_token(team), "origin": origin(request)})


def challenge_rival(request: HttpRequest, team: Team, number: int) -> HttpResponse:
    return redirect("match", challenge(team, get_object_or_404(Team, pk=number)).pk)


def version(request: HttpRequest, number: int) -> HttpResponse:
    found = _upload(request, number)
    return render(request, "site/version.html", {"version": found})


def version_file(request: HttpRequest, number: int) -> FileResponse:
    return as_uploaded(_upload(request, number))


def return_to_version(request: HttpRequest, team: Team, number: int) -> HttpResponse:
    found = get_object_or_404(team.versions, pk=number)
    return_to(found)
    messages.success(request, f"Version {found.number} plays again.")
    return redirect("my-team")


def _upload(request: HttpRequest, number: int) -> Version:
    found = get_object_or_404(Version.objects.select_related("team").exclude(team__user=None), pk=number)
    require_own(request, found.team)
    return found
