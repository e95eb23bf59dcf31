"""Plays the final: an ordinary run of its entrants, so that `arena table` gives what is published."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path

from django.conf import settings
from django.urls import reverse

from arena.config.roster_file import Draft
from arena.errors import ArenaError
from arena.paths import DATABASE
from arena.report.figures import caveats, ranking_rule
from arena.report.html.page import ReportOptions, render_report
from arena.report.html.ranking import columns
from arena.report.stages import match_rule, stage_views
from arena.run.capacity import reserve_open_files
from arena.run.planning import continued, make_plan
from arena.run.tournament import CheckedRun, Options, play_and_store
from arena.site.ladder.bots import Lineup, built, started, together
from arena.site.ladder.duty import Worker
from arena.site.ladder.final import DUTY, entrants, why_waiting
from arena.site.ladder.matches import exported
from arena.site.ladder.scheduling import fitted_tournaments
from arena.site.ladder.shelves import Unusable, holding
from arena.site.models import Contest, Version, exclusive
from arena.site.roster import final_draft
from arena.stats.standings import compute_standings
from arena.store.plan import Plan
from arena.store.reader import Results
from arena.store.writer import locked
from arena.text import printable

COLUMNS = 4  # of the report's standings, which begin with what ranks the bots
PAUSES = (0, 2, 10)  # seconds before each try at starting a bot, for a busy moment to pass


class FinalPlayer(Worker):
    def __init__(self, jobs: int | None, cluster: str | None) -> None:
        super().__init__(DUTY)
        self._options = Options(jobs=jobs, cluster=cluster)

    def step(self) -> bool:
        contest, home = Contest.objects.get(), settings.HOME
        if contest.final_played and not home.final_games.exists():
            _write_games()
        if contest.final != Contest.Final.PLAYING or why_waiting(contest):
            return False
        versions = list(entrants(contest))
        _bring_up_run(contest, [version.team.name for version in versions])
        stored, played = _stored(home.final)
        if not stored or played < stored.games:
            with holding(versions):
                if not (lineup := self._ready(versions)):
                    return True
                self._play(contest, lineup)
        _write_games()
        standings = _write_report()
        with exclusive() as now:
            if (now.final, now.final_seed, list(entrants(now))) == (
                contest.final,
                contest.final_seed,
                versions,
            ):
                now.final, now.final_standings = Contest.Final.PLAYED, standings
        return True

    def _ready(self, versions: Sequence[Version]) -> Lineup | None:
        """None if one of them fails at every try. The organiser then decides."""
        draft = final_draft()
        ready = [lineup for version in versions if (lineup := self._start(version, draft))]
        return together(ready) if len(ready) == len(versions) else None

    def _start(self, version: Version, draft: Draft) -> Lineup | None:
        problem = ""
        for pause in PAUSES:
            self.report(f"{version} failed, and is tried again" if problem else f"starting {version}")
            time.sleep(pause)
            try:
                return started(version, built(version, draft, version.team.name))
            except Unusable as error:
                problem = printable(str(error), keep_lines=True)
        Version.objects.filter(pk=version.pk).update(final_problem=problem)
        return None

    def _play(self, contest: Contest, lineup: Lineup) -> None:
        self.report("playing the final")
        folder, bots = settings.HOME.final, len(lineup.roster.bots)
        roster = replace(lineup.roster, tournaments=fitted_tournaments(lineup.roster, bots))
        plan = make_plan(roster, lineup.snapshots, int(contest.final_seed))
        stored, played = _stored(folder)
        if stored:
            try:
                plan = continued(stored, plan, folder, unconfined=roster.sandbox == "off")
            except ArenaError:  # as when a new arena's built-in bot plays differently
                _keep_run(contest)
                played = 0
        reserve_open_files(bots, self._options.jobs or 0)
        with locked(folder):
            run = CheckedRun(roster, plan, lineup.snapshots, lineup.prepared, played)
            play_and_store(run, self._options, folder)


def _stored(folder: Path) -> tuple[Plan | None, int]:
    if not (folder / DATABASE).exists():
        return None, 0
    with Results(folder) as results:
        return results.plan, sum(results.played)


def _bring_up_run(contest: Contest, names: list[str]) -> None:
    """Who meets whom depends on the whole field, so each field has a run of its own, which is kept."""

    def fits(folder: Path) -> bool:
        plan, _ = _stored(folder)
        return plan is not None and (plan.seed, plan.names) == (int(contest.final_seed), names)

    home = settings.HOME
    if not fits(home.final):
        _keep_run(contest)
        kept = sorted(
            home.root.glob(f"replaced-final-{contest.final_number}-*"), key=lambda path: -path.stat().st_mtime
        )
        with suppress(StopIteration):
            next(filter(fits, kept)).rename(home.final)


def _keep_run(contest: Contest) -> None:
    folder = settings.HOME.final
    if (folder / DATABASE).exists():
        names = (folder.with_name(f"replaced-final-{contest.final_number}-{run}") for run in count(1))
        folder.rename(next(name for name in names if not name.exists()))


def _write_games() -> None:
    """As a file, which the web server sends to a slow reader without holding a thread."""
    with Results(settings.HOME.final) as results:
        settings.HOME.write(settings.HOME.final_games, map(str.encode, exported(results.games(), None)))


def _write_report() -> dict[str, object]:
    """Returns the standings, as the final's page shows them."""
    with Results(settings.HOME.final) as results:
        home = ("Back to the site", reverse("final"))
        options = ReportOptions(
            f"{settings.SITE.title}: the final", home=home, fault_details=False, reveal_seed=True
        )
        settings.HOME.write(settings.HOME.final_report, map(str.encode, render_report(results, options)))
        standings = compute_standings(results)
    first, *others = standings.tables
    ranked, table = (standings.overall, None) if others else (first.rows, first.table)
    shown = columns(standings, ranked, table)[:COLUMNS]
    rows = [
        {
            "rank": row.rank,
            "too_close": row.separated is False,
            "team": row.bot,
            "cells": [column.cells[line] for column in shown],
        }
        for line, row in enumerate(ranked)
    ]
    headings = [(column.label, column.help) for column in shown]
    brackets = [
        {
            "title": each.table.title,
            "rule": match_rule(draw),
            "stages": list(map(asdict, stage_views(each, standings))),
        }
        for each in standings.tables
        if (draw := each.table.draw) and draw.pairing == "knockout"
    ]
    return {
        "brackets": brackets,
        "rule": ranking_rule(standings),
        "caveats": caveats(standings),
        "headings": headings,
        "rows": rows,
    }
