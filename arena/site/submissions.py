"""Takes uploads in, and decides which of a team's versions plays."""

import hashlib
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import Sum
from django.utils import timezone

from arena.reading.files import size_text
from arena.site.limits import DAY, Limit
from arena.site.models import Choice, Contest, Team, Version, exclusive
from arena.site.moments import moment_text
from arena.site.refusals import Forbidden, Refusal, TooLarge
from arena.site.space import quota
from arena.text import plural

if TYPE_CHECKING:
    from django.core.files.uploadedfile import UploadedFile


def file_of(version: Version) -> Path:
    return settings.HOME.uploads / version.digest


def too_large() -> TooLarge:
    return TooLarge(f"that is larger than the limit of {size_text(settings.SITE.upload_size)}.")


def receive(team: Team, upload: "UploadedFile[bytes] | None", arrived: datetime | None = None) -> Version:
    """Once this returns, the upload is safely on disk."""
    arrived = arrived or timezone.now()
    _admit(team, Contest.objects.get(), arrived, (upload and upload.size) or 0)
    if upload is None or not upload.name:
        raise Refusal("send the bot, an archive or one source file, as the multipart field `file`.")
    if not upload.size:
        raise Refusal("the file is empty.")
    if upload.size > settings.SITE.upload_size:
        raise too_large()

    digest = hashlib.sha256()
    for chunk in upload.chunks():
        digest.update(chunk)
    version = Version(
        team=team, arrived=arrived, file_name=upload.name, size=upload.size, digest=digest.hexdigest()
    )
    settings.HOME.write(file_of(version), upload.chunks())
    try:
        with exclusive() as contest:
            team.refresh_from_db()
            _admit(team, contest, arrived, upload.size)
            if not file_of(version).exists():  # its twin was discarded just now
                settings.HOME.write(file_of(version), upload.chunks())
            version.number = team.versions.count() + 1
            version.save()
            _choose(version, contest, arrived)
    except Refusal:
        forget_file(version)
        raise
    return version


def why_frozen(team: Team, contest: Contest, moment: datetime) -> str | None:
    """Why the team may not change its bot, if it may not."""
    if team.disqualified:
        return "your team is disqualified."
    if (deadline := team.deadline(contest)) and moment > deadline:
        return f"the deadline passed on {moment_text(deadline)}."
    return "the final has begun." if contest.final_begun else None


def space_used(team: Team) -> int:
    return int(team.versions.filter(discarded=False).aggregate(size=Sum("size", default=0))["size"])


def _admit(team: Team, contest: Contest, arrived: datetime, size: int) -> None:
    if reason := why_frozen(team, contest, arrived):
        raise Forbidden(reason)
    count = settings.SITE.uploads_per_day
    limit = Limit(count, DAY, f"your team has made the limit of {plural(count, 'upload')} in 24 hours")
    limit.enforce(team.versions.all(), "arrived")
    if (used := space_used(team)) + size > quota():
        advice = " Discard some earlier versions on your team's page." * (used > 0)
        raise TooLarge(f"your team's uploads would take more than its quota of {size_text(quota())}.{advice}")


def conclude(version: Version, passed: bool, log: str) -> None:
    with exclusive() as contest:
        state = Version.State.PASSED if passed else Version.State.REJECTED
        if Version.objects.unchecked().filter(pk=version.pk).update(state=state, log=log, not_before=None):
            settle(Team.objects.get(pk=version.team_id), contest)


def return_to(version: Version, asked: datetime) -> None:
    with exclusive() as contest:
        version = _changeable(version, contest, asked)
        if version.state != Version.State.PASSED:
            raise Refusal(f"version {version.number} has not passed its check.")
        if version.discarded:
            raise Refusal(f"version {version.number} was discarded. Upload it again.")
        _choose(version, contest, asked)
        settle(version.team, contest)


def discard(version: Version) -> None:
    """Gives up its file, to make room. Its games and its check stay."""
    with exclusive() as contest:
        if _changeable(version, contest, timezone.now()).status not in ("rejected", "replaced"):
            raise Refusal(f"version {version.number} is in use.")
        Version.objects.filter(pk=version.pk).update(discarded=True)
    forget_file(version)


def forget_file(version: Version) -> None:
    """Unless another version has the same bytes."""
    with exclusive():
        if not Version.objects.filter(digest=version.digest, discarded=False).exists():
            file_of(version).unlink(missing_ok=True)


def settle(team: Team, contest: Contest) -> None:
    """Its latest choice that has passed plays. One under an extension counts while that covers it."""
    choices = Choice.objects.filter(
        version__team=team, version__state=Version.State.PASSED, version__discarded=False
    )
    if deadline := team.deadline(contest):
        choices = choices.exclude(extended=True, made__gt=deadline)
    latest = choices.order_by("-made", "-pk").first()
    team.active = latest.version if latest else None
    team.save(update_fields=["active"])


def settle_extensions(contest: Contest) -> None:
    """After the deadline has moved."""
    for team in Team.objects.filter(versions__choices__extended=True).distinct():
        settle(team, contest)


def _changeable(version: Version, contest: Contest, moment: datetime) -> Version:
    """As it is now."""
    version = Version.objects.select_related("team").get(pk=version.pk)
    if reason := why_frozen(version.team, contest, moment):
        raise Forbidden(reason)
    return version


def _choose(version: Version, contest: Contest, moment: datetime) -> None:
    Choice.objects.create(version=version, made=moment, extended=moment > (contest.deadline or moment))
