"""What every visitor sees."""

from collections import Counter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from arena.report.html.page import render_replays
from arena.report.html.privacy import publishable
from arena.site.ladder.matches import LOGS_KEPT, log_of, records_of, table_of, totals_of
from arena.site.models import Contest, Match, Team
from arena.site.roster import site_roster
from arena.site.web.access import team_of
from arena.site.web.chart import rating_chart
from arena.site.web.frame import self_contained
from arena.site.web.front import current_rows
from arena.site.web.listing import finished_match, latest, page_for

RECENT_MATCHES = 10
FAULTS_SHOWN = 50


def team_record(team: Team) -> dict[str, Any]:
    """What its public page and its own have in common."""
    rows = current_rows(Contest.objects.get())
    return {
        "team": team,
        "row": next((row for row in rows if row.team_id == team.pk), None),
        "ranked": sum(row.rank is not None for row in rows),
        "chart": rating_chart(team),
        "matches": latest(team, RECENT_MATCHES),
    }


def team(request: HttpRequest, number: int) -> HttpResponse:
    return render(request, "site/team.html", team_record(get_object_or_404(Team, pk=number)))


def matches(request: HttpRequest) -> HttpResponse:
    return render(request, "site/matches.html", page_for(request)._asdict())


def match(request: HttpRequest, number: int) -> HttpResponse:
    found = get_object_or_404(Match, pk=number)
    seats = list(found.seats.select_related("team", "version").order_by("-wins", "-total", "pk"))
    table = table_of(found)
    shown: dict[str, Any] = {"match": found, "seats": seats, "settings": table.game.describe(table.settings)}
    if found.state == Match.State.FINISHED:
        records = records_of(found)
        shown["games"] = games = []
        for record in records:
            totals = dict(zip(record.seats, totals_of(record), strict=True))
            faults = Counter(record.seats[fault.seat] for fault in record.faults)
            cells = [
                (totals[s.team.name], totals[s.team.name] == max(totals.values()), faults[s.team.name])
                for s in seats
            ]
            games.append((record, cells))
        if own := next((seat for seat in seats if seat.team == team_of(request)), None):
            own_faults = [
                (record.game, place, record.describe(fault.moment), fault.kind, publishable(fault.detail))
                for record in records
                for place, fault in enumerate(record.faults)
                if record.seats[fault.seat] == own.team.name
            ]
            shown |= {
                "own": own,
                "log": log_of(own),
                "logs_kept": LOGS_KEPT,
                "faults": own_faults[:FAULTS_SHOWN],
            }
    return render(request, "site/match.html", shown)


def replay(request: HttpRequest, number: int, position: int) -> HttpResponse:
    found = finished_match(number)
    if position >= found.games:
        raise Http404
    roster, viewer = site_roster(), team_of(request)
    page = render_replays(
        roster.game,
        table_of(found),
        [records_of(found)[position]],
        roster.equipment,
        f"Match {number}",
        team=viewer.name if viewer else None,
        home=("Back to the match", reverse("match", args=(number,))),
    )
    return self_contained(HttpResponse(page))
