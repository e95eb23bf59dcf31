"""The organiser's pages for teams: links, access, extensions and disqualification."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from arena.config.site import EXAMPLE_MOMENT
from arena.report.spreadsheet import render_sheet
from arena.site.accounts import delete_team, has_games, link_for, reset_access
from arena.site.ladder.final import finalists
from arena.site.models import Contest, Match, Team, exclusive
from arena.site.moments import moment_text
from arena.site.refusals import Refusal
from arena.site.space import quota
from arena.site.submissions import settle, space_used
from arena.site.web.frame import origin
from arena.site.web.organiser import refuse_during_final, typed_moment


def teams(request: HttpRequest) -> HttpResponse:
    listed = sorted(_teams(), key=lambda team: team.own_name)
    return render(request, "site/roll.html", {"teams": [(team, _link(request, team)) for team in listed]})


def links(request: HttpRequest) -> HttpResponse:
    attachment = {"Content-Disposition": 'attachment; filename="invitations.csv"'}
    lines = [
        {"team": team.own_name, "email": team.contact, "link": _link(request, team)} for team in _teams()
    ]
    sheet = render_sheet(("team", "email", "link"), (line for line in lines if line["link"]), "csv")
    # The mark tells a spreadsheet that this is UTF-8.
    return HttpResponse(f"\ufeff{sheet!s}\n", content_type="text/csv; charset=utf-8", headers=attachment)


def manage(request: HttpRequest, number: int) -> HttpResponse:
    team = get_object_or_404(_teams(), pk=number)
    versions = team.versions.defer("log").order_by("-number")
    shown: dict[str, object] = {
        "team": team,
        "link": _link(request, team),
        "versions": versions,
        "example": EXAMPLE_MOMENT,
    }
    contest = Contest.objects.get()
    shown |= {"in_final": _in_final(team, contest), "has_games": has_games(team, contest)}
    shown |= {"used": space_used(team), "quota": quota()}
    return render(request, "site/manage.html", shown)


def reset(request: HttpRequest, number: int) -> HttpResponse:
    reset_access(get_object_or_404(_teams(), pk=number).account)
    messages.success(request, "Its password, token and earlier links have ended. Send it the new link.")
    return redirect("manage", number)


def delete(request: HttpRequest, number: int) -> HttpResponse:
    delete_team(team := get_object_or_404(_teams(), pk=number))
    messages.success(request, f"{team} has been deleted.")
    return redirect("roll")


def disqualify(request: HttpRequest, number: int) -> HttpResponse:
    with exclusive() as contest:
        team = get_object_or_404(_teams(), pk=number)
        if team.disqualified == (wanted := request.POST.get("disqualified") == "yes"):
            return redirect("manage", number)
        if _in_final(team, contest):
            if "replay" not in request.POST:
                raise Refusal("that changes who is in the final. Tick the box to agree.")
            contest.final = Contest.Final.PLAYING
            messages.warning(request, "The final is played again. Publish it when it is ready.")
        elif (
            contest.final_begun and team.active_id and not wanted and team.active_id not in contest.finalists
        ):
            messages.warning(
                request, "It is not in the final. To enter it, withdraw the final and begin again."
            )
        team.disqualified = wanted
        team.save(update_fields=["disqualified"])
        if wanted:
            Match.objects.filter(state=Match.State.QUEUED, seats__team=team).update(state=Match.State.DROPPED)
    return redirect("manage", number)


def extend(request: HttpRequest, number: int) -> HttpResponse:
    until, typed = typed_moment(request), request.POST.get("moment", "")
    with exclusive() as contest:
        refuse_during_final(contest, typed)
        team = get_object_or_404(_teams(), pk=number)
        if until and not (contest.deadline and until > contest.deadline):
            raise Refusal("an extension must end after the contest's deadline.", moment=typed)
        if until and until <= timezone.now():
            raise Refusal(
                f"{moment_text(until)} has passed. An extension must end in the future.", moment=typed
            )
        team.extension, before = until, team.active
        team.save(update_fields=["extension"])
        settle(team, contest)
    said = f"It may upload until {moment_text(until)}." if until else "It has no extension."
    if team.active != before:
        said += f" Version {team.active.number} is now its entry." if team.active else " It now has no entry."
    messages.success(request, said)
    return redirect("manage", number)


def _in_final(team: Team, contest: Contest) -> bool:
    return contest.final_begun and finalists(contest).filter(team=team, left_out=False).exists()


def _teams() -> QuerySet[Team]:
    return Team.objects.exclude(user=None).select_related("user", "active").defer("active__log")


def _link(request: HttpRequest, team: Team) -> str | None:
    """Until it has joined."""
    return None if team.account.has_usable_password() else origin(request) + link_for(team.account)
