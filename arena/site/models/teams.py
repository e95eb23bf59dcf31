"""Teams, and the versions of their bots. A house bot is a team that has no account."""

from datetime import datetime

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from arena.packaging.fields import MAX_NAME
from arena.site.models.contest import Contest


class Team(models.Model):
    name = models.CharField(max_length=MAX_NAME, unique=True)  # the public one, which every view shows
    real_name = models.CharField(max_length=MAX_NAME, blank=True)  # if that is a pseudonym
    user = models.OneToOneField(User, models.PROTECT, null=True)
    contact = models.TextField(blank=True)  # from the class list, for the organiser alone
    invited_as = models.CharField(max_length=150, blank=True)  # its first username, for a list read again
    token_hash = models.CharField(max_length=64, blank=True, db_index=True)
    active = models.OneToOneField("Version", models.PROTECT, null=True, related_name="+")
    ranked = models.BooleanField(default=True)
    disqualified = models.BooleanField(default=False)
    extension = models.DateTimeField(null=True, blank=True)
    # For taking turns.
    last_check = models.DateTimeField(null=True)
    last_challenge = models.DateTimeField(null=True)
    last_match = models.DateTimeField(null=True)

    class Meta:
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name

    @property
    def own_name(self) -> str:
        """For the team itself and the organiser."""
        return self.real_name or self.name

    @property
    def house(self) -> bool:
        return self.user_id is None

    @property
    def account(self) -> User:
        assert self.user
        return self.user

    def deadline(self, contest: Contest) -> datetime | None:
        return contest.deadline and max(contest.deadline, self.extension or contest.deadline)


class VersionQuerySet(models.QuerySet["Version"]):
    def on_ladder(self) -> "VersionQuerySet":
        return self.filter(team__active=models.F("pk"), team__disqualified=False).select_related("team")

    def unchecked(self) -> "VersionQuerySet":
        return self.filter(state__in=(Version.State.QUEUED, Version.State.CHECKING))


class Version(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        CHECKING = "checking"
        PASSED = "passed"
        REJECTED = "rejected"

    team = models.ForeignKey(Team, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    arrived = models.DateTimeField(default=timezone.now)
    file_name = models.CharField(max_length=255, blank=True)
    size = models.BigIntegerField(default=0)
    digest = models.CharField(max_length=64)  # names the upload's file, or tells house bots' versions apart
    state = models.CharField(max_length=20, choices=State, default=State.QUEUED, db_index=True)
    log = models.TextField(blank=True)
    duty = models.CharField(max_length=40, blank=True)  # the process that checks it
    not_before = models.DateTimeField(null=True)  # it rests after the machine failed to check or build it
    discarded = models.BooleanField(default=False)  # its team gave up the file, to make room
    final_problem = models.TextField(blank=True)  # why it did not start for the final
    left_out = models.BooleanField(default=False)  # of the final, by the organiser, for that problem

    games = models.BigIntegerField(default=0)  # rated
    pace = models.FloatField(null=True)  # seconds a game, lately
    rating = models.FloatField(null=True)
    margin = models.FloatField(null=True)  # half of the rating's 95% interval

    objects = VersionQuerySet.as_manager()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("team", "number"), name="one_version_a_number"),)

    def __str__(self) -> str:
        return f"{self.team.name} v{self.number}"

    @property
    def status(self) -> str:
        if self.state != self.State.PASSED:
            return self.state
        return "active" if self.team.active_id == self.pk else "replaced"

    @property
    def pending(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.CHECKING)


class Choice(models.Model):
    """A team's wish that a version should play, by uploading it or by returning to it."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="choices")
    made = models.DateTimeField()
    extended = models.BooleanField(default=False)  # made after the contest's deadline

    def __str__(self) -> str:
        return f"the choice of {self.version}"
