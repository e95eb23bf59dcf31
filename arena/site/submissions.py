"""Takes uploads in, and decides which of a team's versions plays."""

import hashlib
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import timezone

from arena.reading.files import size_text
from arena.site.limits import DAY, Limit
from arena.site.models import Contest, Team, Version, exclusive
from arena.site.moments import moment_text
from arena.site.refusals import Forbidden, Refusal, TooLarge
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
    _admit(team, Contest.objects.get(), arrived)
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
    with exclusive() as contest:
        team.refresh_from_db()
        _admit(team, contest, arrived)
        version.number = team.versions.count() + 1
        version.save()
    return version


def why_frozen(team: Team, contest: Contest, moment: datetime) -> str | None:
    """Why the team may not change its bot, if it may not."""
    if team.disqualified:
        return "your team is disqualified."
    if (deadline := team.deadline(contest)) and moment > deadline:
        return f"the deadline passed on {moment_text(deadline)}."
    return "the final has begun." if contest.final_begun else None


def _admit(team: Team, contest: Contest, arrived: datetime) -> None:
    if reason := why_frozen(team, contest, arrived):
        raise Forbidden(reason)
    count = settings.SITE.uploads_per_day
    limit = Limit(count, DAY, f"your team has made the limit of {plural(count, 'upload')} in 24 hours")
    limit.enforce(team.versions.all(), "arrived")


def conclude(version: Version, passed: bool, log: str) -> None:
    """A version that passes plays, unless the team has chosen another since it arrived."""
    with exclusive():
        state = Version.State.PASSED if passed else Version.State.REJECTED
        changed = (
            Version.objects.unchecked().filter(pk=version.pk).update(state=state, log=log, not_before=None)
        )
        if changed and passed:
            outdated = Team.objects.filter(pk=version.team_id).exclude(chosen__gt=version.arrived)
            outdated.update(active=version, chosen=version.arrived)


def return_to(version: Version) -> None:
    asked = timezone.now()
    with exclusive() as contest:
        team = Team.objects.get(pk=version.team_id)
        if reason := why_frozen(team, contest, asked):
            raise Forbidden(reason)
        if version.state != Version.State.PASSED:
            raise Refusal(f"version {version.number} has not passed its check.")
        team.active, team.chosen = version, asked
        team.save(update_fields=["active", "chosen"])
