"""The organiser's overview: the queue and its health, the deadline and the announcements."""

from datetime import datetime

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Sum
from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from arena.config.site import EXAMPLE_MOMENT, read_moment
from arena.paths import cache_root
from arena.process.sandbox.choose import choose_sandbox
from arena.site import space
from arena.site.ladder.final import why_waiting
from arena.site.ladder.shelves import in_use
from arena.site.limits import HOUR
from arena.site.models import Announcement, Contest, Duty, Match, Team, Version, exclusive
from arena.site.moments import moment_text
from arena.site.refusals import Refusal
from arena.site.roster import site_roster
from arena.site.submissions import conclude, settle_extensions

QUEUE_SHOWN = 50

AnnouncementForm = modelform_factory(Announcement, fields=("text",))


def overview(request: HttpRequest) -> HttpResponse:
    contest, places = Contest.objects.get(), (settings.HOME.root, cache_root())
    queue = Version.objects.unchecked().select_related("team").defer("log").order_by("pk")
    last_hour = Match.objects.filter(finished__gt=timezone.now() - HOUR)
    shown = {
        "teams": Team.objects.exclude(user=None).aggregate(all=Count("pk"), playing=Count("active")),
        "queue": queue[:QUEUE_SHOWN],
        "queued": queue.count(),
        "challenges": Match.objects.filter(state=Match.State.QUEUED).exclude(challenger=None).count(),
        "games_an_hour": last_hour.aggregate(games=Sum("games", default=0))["games"],
        "duties": Duty.objects.all(),
        "resting": Version.objects.on_ladder().filter(not_before__gt=timezone.now()),
        "free": min(map(space.free, places)),
        "low_disk": any(map(space.nearly_full, places)),
        "cache": {"used": sum(in_use().values()), "cap": space.cache_size()},
        "final_waits": contest.final == Contest.Final.PLAYING and why_waiting(contest),
        "sandbox": choose_sandbox(site_roster().sandbox),
        "announcements": Announcement.objects.all(),
        "example": EXAMPLE_MOMENT,
    }
    return render(request, "site/organiser.html", shown)


def pause(request: HttpRequest) -> HttpResponse:
    with exclusive() as contest:
        contest.paused = request.POST.get("paused") == "yes"
    return redirect("organiser")


def typed_moment(request: HttpRequest) -> datetime | None:
    """None if the field was left empty."""
    try:
        return read_moment(typed) if (typed := request.POST.get("moment", "").strip()) else None
    except ValueError as error:
        raise Refusal(f"the time {error}", moment=typed) from None


def refuse_during_final(contest: Contest, typed: str) -> None:
    if contest.final_begun:
        raise Refusal("the final has begun. Withdraw it first.", moment=typed)


def move_deadline(request: HttpRequest) -> HttpResponse:
    deadline = timezone.now() if "now" in request.POST else typed_moment(request)
    with exclusive() as contest:
        refuse_during_final(contest, request.POST.get("moment", ""))
        contest.deadline = deadline
        settle_extensions(contest)
    messages.success(
        request, f"The deadline is {moment_text(deadline)}." if deadline else "There is no deadline."
    )
    return redirect("organiser")


def announce(request: HttpRequest) -> HttpResponse:
    form = AnnouncementForm(request.POST)
    if not form.is_valid():
        raise Refusal(
            f"the announcement was not posted. {form.errors['text'][0]}", text=request.POST.get("text", "")
        )
    with exclusive():
        form.save()
    return redirect("organiser")


def unannounce(request: HttpRequest, number: int) -> HttpResponse:
    with exclusive():
        get_object_or_404(Announcement, pk=number).delete()
    return redirect("organiser")


def reject(request: HttpRequest, number: int) -> HttpResponse:
    """For an upload that the machine fails on every time, which would keep the final waiting."""
    conclude(get_object_or_404(Version, pk=number), False, "The organiser took it out of the queue.")
    return redirect("organiser")
