"""The organiser's pages for teams: invitations, access, extensions and disqualification."""

from pathlib import Path

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import capfirst

from arena.config.site import EXAMPLE_MOMENT
from arena.errors import ArenaError
from arena.reading.files import decode
from arena.report.spreadsheet import render_sheet
from arena.site.accounts import add_teams, link_for, reset_access
from arena.site.class_list import read_class_list
from arena.site.models import Contest, Match, Team, exclusive
from arena.site.moments import moment_text
from arena.site.names import username_of
from arena.site.refusals import Refusal
from arena.site.web.frame import origin
from arena.site.web.organiser import refuse_during_final, typed_moment
from arena.text import plural


def teams(request: HttpRequest) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        try:
            _invite(request)
            return redirect("roll")
        except ArenaError as error:
            problem = capfirst(f"nobody was invited: {error}") or ""
    shown = {"teams": [(team, _link(request, team)) for team in _teams()], "problem": problem}
    return render(request, "site/roll.html", shown, status=400 if problem else 200)


def _invite(request: HttpRequest) -> None:
    text = request.POST.get("names", "")
    if file := request.FILES.get("file"):
        if text.strip():
            raise Refusal("give either a list or a file.")
        text = decode(file.read(), Path(file.name or "the file")).text
    listed = read_class_list(text)
    known = set(_teams().values_list("user__username", flat=True))
    new = add_teams([(name, contact) for name, contact in listed.items() if username_of(name) not in known])
    skipped = f" {len(listed) - len(new):,} of the list had been invited before." * (len(new) < len(listed))
    messages.success(request, f"Invited {plural(len(new), 'team')}.{skipped} Send each its link.")


def links(request: HttpRequest) -> HttpResponse:
    attachment = {"Content-Disposition": 'attachment; filename="invitations.csv"'}
    lines = [{"team": team.name, "email": team.contact, "link": _link(request, team)} for team in _teams()]
    sheet = render_sheet(("team", "email", "link"), (line for line in lines if line["link"]), "csv")
    # The mark tells a spreadsheet that this is UTF-8.
    return HttpResponse(f"\ufeff{sheet!s}\n", content_type="text/csv; charset=utf-8", headers=attachment)


def manage(request: HttpRequest, number: int) -> HttpResponse:
    team = get_object_or_404(_teams(), pk=number)
    versions = team.versions.defer("log").order_by("-number")
    shown = {"team": team, "link": _link(request, team), "versions": versions, "example": EXAMPLE_MOMENT}
    return render(request, "site/manage.html", shown)


def reset(request: HttpRequest, number: int) -> HttpResponse:
    reset_access(get_object_or_404(_teams(), pk=number).account)
    messages.success(request, "Its password, token and earlier links have ended. Send it the new link.")
    return redirect("manage", number)


def disqualify(request: HttpRequest, number: int) -> HttpResponse:
    with exclusive() as contest:
        team = get_object_or_404(_teams(), pk=number)
        team.disqualified = request.POST.get("disqualified") == "yes"
        team.save(update_fields=["disqualified"])
        if team.disqualified:
            Match.objects.filter(state=Match.State.QUEUED, seats__team=team).update(state=Match.State.DROPPED)
        if contest.final_begun and team.active_id in contest.finalists:
            contest.final = Contest.Final.PLAYING
            messages.warning(
                request, "The final's standings are counted again. Publish them when they are ready."
            )
        elif contest.final_begun and team.active_id and not team.disqualified:
            messages.warning(
                request, "It is not in the final. To enter it, withdraw the final and begin again."
            )
    return redirect("manage", number)


def extend(request: HttpRequest, number: int) -> HttpResponse:
    until = typed_moment(request)
    with exclusive() as contest:
        refuse_during_final(contest)
        team = get_object_or_404(_teams(), pk=number)
        if until and not (contest.deadline and until > contest.deadline):
            raise Refusal("an extension must end after the contest's deadline.")
        team.extension = until
        team.save(update_fields=["extension"])
    messages.success(
        request, f"It may upload until {moment_text(until)}." if until else "It has no extension."
    )
    return redirect("manage", number)


def _teams() -> QuerySet[Team]:
    return Team.objects.exclude(user=None).select_related("user", "active").defer("active__log")


def _link(request: HttpRequest, team: Team) -> str | None:
    """Until it has joined."""
    return None if team.account.has_usable_password() else origin(request) + link_for(team.account)
