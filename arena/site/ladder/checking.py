"""Builds and checks uploads. Teams take turns, and each has at most one in its check."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from arena.check import Finding, check_bot
from arena.packaging.cache_size import clear
from arena.report.checklist import render_checkup, render_finding
from arena.site.ladder.bots import bot_of
from arena.site.ladder.duty import Worker
from arena.site.ladder.scheduling import fitted_tournaments
from arena.site.ladder.shelves import Unusable, holding, shelf_of, within_quota
from arena.site.models import Team, Version, exclusive
from arena.site.roster import site_draft, site_roster
from arena.site.submissions import conclude
from arena.text import printable

RETRY_AFTER = timedelta(seconds=5)


class Checker(Worker):
    def step(self) -> bool:
        self._release()
        if not _waiting().exists():
            return False
        with exclusive():
            if not (version := _waiting().first()):
                return False
            Version.objects.filter(pk=version.pk).update(state=Version.State.CHECKING, duty=self.name, log="")
            Team.objects.filter(pk=version.team_id).update(last_check=timezone.now())
        self.report(f"checking {version}")
        passed = False
        with holding([version]):
            try:
                passed, log = _check(version)
            finally:
                if not passed:
                    clear(shelf_of(version))
        conclude(version, passed, log)
        return True

    def _release(self) -> None:
        """What this process holds between two tasks, it failed to check."""
        held = Version.objects.filter(state=Version.State.CHECKING, duty=self.name)
        if held.exists():
            held.update(state=Version.State.QUEUED, log="", not_before=timezone.now() + RETRY_AFTER)


def _waiting() -> QuerySet[Version]:
    in_check = Version.objects.filter(state=Version.State.CHECKING).values("team")
    queued = Version.objects.filter(state=Version.State.QUEUED).exclude(not_before__gt=timezone.now())
    return queued.exclude(team__in=in_check).order_by(F("team__last_check").asc(nulls_first=True), "pk")


def _check(version: Version) -> tuple[bool, str]:
    lines: list[str] = []

    def show(line: str) -> None:
        lines.append(line)
        Version.objects.unchecked().filter(pk=version.pk).update(log="\n".join(lines))

    def found(finding: Finding) -> None:
        show(render_finding(finding))

    roster = site_roster()
    field = max(Version.objects.on_ladder().count() + 1, roster.game.players[0])
    roster = replace(roster, bots=(), tournaments=fitted_tournaments(roster, field))
    try:
        with within_quota(version):
            checkup = check_bot(bot_of(version, site_draft()), roster, found)
    except Unusable as error:
        return False, printable(f"{version.file_name} was refused: {error}", keep_lines=True)
    return checkup.passed, render_checkup(checkup)
