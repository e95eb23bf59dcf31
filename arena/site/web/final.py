"""The final's pages. Until it is published, only the organiser sees more than its seed's hash."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render

from arena.model.record import Record
from arena.paths import DATABASE
from arena.site.backup import copy_file
from arena.site.ladder import final
from arena.site.ladder.matches import without_paths
from arena.site.ladder.scheduling import tables_for
from arena.site.models import Contest, Duty, Team, Version, exclusive
from arena.site.models.contest import new_seed
from arena.site.refusals import Refusal
from arena.site.web.api import JSON_LINES, TEXT, exported
from arena.site.web.frame import self_contained
from arena.store.logs import log_path
from arena.store.reader import Results


def page(request: HttpRequest) -> HttpResponse:
    contest = Contest.objects.get()
    shown: dict[str, Any] = {"contest": contest, "last_deadline": final.last_deadline(contest)}
    if _may_see(request, contest):
        finalists = Version.objects.filter(pk__in=contest.finalists, team__disqualified=False).select_related(
            "team"
        )
        versions = {version.team.name: version for version in finalists}
        shown["rows"] = [
            row | {"version": versions.pop(row["team"], None)} for row in contest.final_standings["rows"]
        ]
        shown["left_out"] = list(versions)
    if request.user.is_staff and not contest.final_begun:
        bots = Version.objects.on_ladder().count()
        shown["plan"] = [(table, table.games * table.players // bots) for table in tables_for(bots)]
        shown |= {"bots": bots, "not_yet": final.why_not_yet(contest)}
    if contest.final == Contest.Final.PLAYING:
        shown["played"], shown["planned"] = final.progress()
        shown["duty"] = request.user.is_staff and Duty.objects.filter(name=final.DUTY).first()
    return render(request, "site/final.html", shown)


def report(request: HttpRequest) -> HttpResponse:
    _require_sight(request)
    return self_contained(HttpResponse(settings.HOME.final_report.read_bytes()))


def games(request: HttpRequest) -> StreamingHttpResponse:
    def records() -> Iterator[Record]:
        with Results(settings.HOME.final) as results:
            yield from map(without_paths, results.games())

    _require_sight(request)
    attachment = {"Content-Disposition": 'attachment; filename="final.jsonl"'}
    return StreamingHttpResponse(exported(records()), content_type=JSON_LINES, headers=attachment)


def log(request: HttpRequest, team: Team) -> HttpResponse:
    _require_sight(request)
    path = log_path(settings.HOME.final, team.name)
    return HttpResponse(path.read_bytes() if path.exists() else b"", content_type=TEXT)


def results(request: HttpRequest) -> FileResponse:
    """It holds excerpts of the bots' logs, so it is not for visitors."""
    _require_sight(request)
    with tempfile.TemporaryDirectory(dir=settings.HOME.scratch) as scratch:
        copy_file(settings.HOME.final / DATABASE, Path(scratch, DATABASE))
        return FileResponse(Path(scratch, DATABASE).open("rb"), as_attachment=True)


def begin_final(request: HttpRequest) -> HttpResponse:
    final.begin()
    return redirect("final")


def publish(request: HttpRequest) -> HttpResponse:
    with exclusive() as contest:
        if contest.final not in (Contest.Final.PLAYED, Contest.Final.PUBLISHED):
            raise Refusal("the final has not been played yet.")
        contest.final, contest.final_seed_shown = Contest.Final.PUBLISHED, True
    return redirect("final")


def withdraw(request: HttpRequest) -> HttpResponse:
    with exclusive() as contest:
        contest.final = Contest.Final.NOT_BEGUN
        if contest.final_seed_shown:
            # Teams that may upload again must not know the deals.
            contest.final_seed, contest.final_seed_shown = new_seed(), False
    return redirect("final")


def _may_see(request: HttpRequest, contest: Contest) -> bool:
    return contest.published or (contest.final == Contest.Final.PLAYED and request.user.is_staff)


def _require_sight(request: HttpRequest) -> None:
    if not _may_see(request, Contest.objects.get()):
        raise Http404
