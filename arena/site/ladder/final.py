"""The final: an ordinary run of the frozen versions, in the site's folder."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from django.conf import settings
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from arena.errors import ArenaError
from arena.report.figures import ranking_rule
from arena.report.html.page import ReportOptions, render_report
from arena.report.html.ranking import columns
from arena.run.tournament import Options, run_tournament
from arena.site.ladder.bots import bot_of
from arena.site.ladder.duty import Worker
from arena.site.ladder.scheduling import fitted_tournaments
from arena.site.models import Contest, Match, Team, Version, exclusive
from arena.site.moments import moment_text
from arena.site.refusals import Refusal
from arena.site.roster import site_roster
from arena.stats.standings import compute_standings
from arena.store.reader import Results
from arena.store.writer import locked
from arena.text import plural

DUTY = "final"
COLUMNS = 4  # of the report's overall standings, which begin with what ranks the bots


def last_deadline(contest: Contest) -> datetime | None:
    latest = Team.objects.filter(disqualified=False).aggregate(latest=Max("extension"))["latest"]
    return contest.deadline and max(contest.deadline, latest or contest.deadline)


def why_not_yet(contest: Contest) -> str | None:
    if not (deadline := last_deadline(contest)):
        return "the contest has no deadline yet."
    if timezone.now() <= deadline:
        return f"uploads are open until {moment_text(deadline)}."
    if waiting := Version.objects.unchecked().filter(team__disqualified=False).count():
        return f"the queue still holds {plural(waiting, 'upload')}."
    if Version.objects.on_ladder().count() < site_roster().game.players[0]:
        return "too few bots are on the ladder."
    return None


def begin() -> None:
    """An earlier final is kept beside it. An unpublished seed stays, so nobody can try for better luck."""
    with exclusive() as contest:
        if reason := "it has begun already." if contest.final_begun else why_not_yet(contest):
            raise Refusal(f"the final cannot begin: {reason}")
        if (folder := settings.HOME.final).exists():
            try:
                with locked(folder):
                    folder.rename(folder.with_name(f"withdrawn-final-{contest.final_number}"))
            except ArenaError:
                raise Refusal("the withdrawn final is still being played. Try again when it ends.") from None
        contest.final = Contest.Final.PLAYING
        contest.final_number += 1
        contest.finalists = list(Version.objects.on_ladder().values_list("pk", flat=True))
        Match.objects.filter(state=Match.State.QUEUED).update(state=Match.State.DROPPED)


def progress() -> tuple[int, int]:
    """The games played and planned."""
    with suppress(ArenaError), Results(settings.HOME.final) as results:
        return sum(results.played), results.plan.games
    return 0, 0


class FinalPlayer(Worker):
    def __init__(self, jobs: int | None, cluster: str | None) -> None:
        super().__init__(DUTY)
        self._options = Options(out=settings.HOME.final, jobs=jobs, skip_broken=True, cluster=cluster)

    def step(self) -> bool:
        contest = Contest.objects.get()
        if contest.final != Contest.Final.PLAYING:
            return False
        self.report("playing the final")
        played, planned = progress()
        if not planned or played < planned:
            self._play(contest)
        excluded = _disqualified()
        standings = _write_report(excluded)
        with exclusive() as now:
            if (now.final, now.final_number, _disqualified()) == (
                contest.final,
                contest.final_number,
                excluded,
            ):
                now.final, now.final_standings = Contest.Final.PLAYED, standings
        return True

    def _play(self, contest: Contest) -> None:
        versions = Version.objects.filter(pk__in=contest.finalists).select_related("team").order_by("team_id")
        bots = tuple(map(bot_of, versions))
        # A table of everyone shrinks if a broken bot is left out.
        tournaments = tuple(
            replace(each, players=None) if each.players == len(bots) else each
            for each in fitted_tournaments(len(bots))
        )
        roster = replace(site_roster(), bots=bots, tournaments=tournaments, seed=int(contest.final_seed))
        run_tournament(roster, self._options)


def _disqualified() -> set[str]:
    return set(Team.objects.filter(disqualified=True).values_list("name", flat=True))


def _write_report(disqualified: set[str]) -> dict[str, object]:
    """Returns the overall standings."""
    with Results(settings.HOME.final) as results:
        exclude = [name for name in results.plan.names if name in disqualified]
        home = ("Back to the site", reverse("final"))
        options = ReportOptions(
            f"{settings.SITE.title}: the final", exclude=exclude, home=home, fault_details=False
        )
        settings.HOME.write(settings.HOME.final_report, map(str.encode, render_report(results, options)))
        standings = compute_standings(results, exclude)
    shown = columns(standings, standings.overall, None)[:COLUMNS]
    rows = [
        {
            "rank": row.rank,
            "too_close": row.separated is False,
            "team": row.bot,
            "cells": [column.cells[line] for column in shown],
        }
        for line, row in enumerate(standings.overall)
    ]
    headings = [(column.label, column.help) for column in shown]
    return {"rule": ranking_rule(standings), "headings": headings, "rows": rows}
