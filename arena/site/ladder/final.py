"""The final's course: when it may begin, who is in it, and what the organiser decides."""

from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.db.models import Max, QuerySet
from django.utils import timezone

from arena.errors import ArenaError
from arena.site.models import Contest, Match, Team, Version, exclusive
from arena.site.models.contest import new_seed
from arena.site.moments import moment_text
from arena.site.refusals import Refusal
from arena.site.roster import site_roster
from arena.site.submissions import settle_extensions
from arena.store.reader import Results
from arena.store.writer import locked
from arena.text import plural

DUTY = "final"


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
    """Freezes the finalists and the roster. An earlier final is kept beside it."""
    with exclusive() as contest:
        if reason := "it has begun already." if contest.final_begun else why_not_yet(contest):
            raise Refusal(f"the final cannot begin: {reason}")
        if (folder := settings.HOME.final).exists():
            try:
                with locked(folder):
                    folder.rename(folder.with_name(f"withdrawn-final-{contest.final_number}"))
            except ArenaError:
                raise Refusal("the withdrawn final is still being played. Try again when it ends.") from None
        settings.HOME.copy_roster(settings.HOME.final_roster)
        Version.objects.exclude(final_problem="").update(final_problem="", left_out=False)
        contest.final = Contest.Final.PLAYING
        contest.final_number += 1
        contest.finalists = list(Version.objects.on_ladder().values_list("pk", flat=True))
        Match.objects.filter(state=Match.State.QUEUED).update(state=Match.State.DROPPED)


def finalists(contest: Contest) -> QuerySet[Version]:
    return Version.objects.filter(pk__in=contest.finalists).select_related("team").order_by("team_id")


def entrants(contest: Contest) -> QuerySet[Version]:
    return finalists(contest).filter(team__disqualified=False, left_out=False)


def why_waiting(contest: Contest) -> str | None:
    """For the organiser, while it should be playing."""
    if failed := entrants(contest).exclude(final_problem="").count():
        return f"{plural(failed, 'bot')} failed to build or start."
    if entrants(contest).count() < site_roster().game.players[0]:
        return "too few bots are left in it. Bring one back, or withdraw it."
    return None


def decide(version: int, *, leave_out: bool) -> None:
    """About a finalist that failed to build or start."""
    with exclusive() as contest:
        failed = finalists(contest).filter(pk=version).exclude(final_problem="")
        if not contest.final_begun or contest.published:
            raise Refusal("the final is not waiting for that.")
        if failed.update(left_out=True) if leave_out else failed.update(left_out=False, final_problem=""):
            contest.final = Contest.Final.PLAYING


def publish() -> None:
    with exclusive() as contest:
        if not contest.final_played:
            raise Refusal("the final has not been played yet.")
        contest.final = Contest.Final.PUBLISHED


def withdraw() -> None:
    """Its deals have been seen, so the next has a new seed."""
    with exclusive() as contest:
        if contest.final_begun:
            contest.final, contest.final_seed = Contest.Final.NOT_BEGUN, new_seed()
            settle_extensions(contest)


def progress() -> tuple[int, int]:
    """The games played and planned."""
    with suppress(ArenaError), Results(settings.HOME.final) as results:
        return sum(results.played), results.plan.games
    return 0, 0
