"""The contest as a whole."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import models, transaction
from django.utils import timezone

from arena.model.luck import random_seed, seed_hash


def new_seed() -> str:
    return str(random_seed())


class Contest(models.Model):
    """There is one row."""

    class Final(models.TextChoices):
        NOT_BEGUN = "not begun"
        PLAYING = "playing"
        PLAYED = "played"
        PUBLISHED = "published"

    address = models.CharField(max_length=300, default="http://127.0.0.1:8000")  # for links in a terminal
    # On PostgreSQL: the site's folder and the database's identity, so that no copy of the folder writes here.
    owner = models.JSONField(default=dict)
    deadline = models.DateTimeField(null=True)
    # A deadline that the organiser moved stays moved until the roster's own changes.
    roster_deadline = models.DateTimeField(null=True)
    paused = models.BooleanField(default=False)
    games = models.BigIntegerField(default=0)  # rated
    revision = models.BigIntegerField(default=0)  # rises with every change, so that pages can be cached
    final = models.CharField(max_length=20, choices=Final, default=Final.NOT_BEGUN)
    final_seed = models.CharField(max_length=100, default=new_seed)
    final_number = models.PositiveIntegerField(default=0)  # how often one was begun
    finalists = models.JSONField(default=list)  # the ids of the teams' versions in it
    final_standings = models.JSONField(default=dict)  # as its page shows them

    def __str__(self) -> str:
        return "the contest"

    @property
    def final_seed_hash(self) -> str:
        return seed_hash(int(self.final_seed))

    @property
    def final_begun(self) -> bool:
        return self.final != self.Final.NOT_BEGUN

    @property
    def final_played(self) -> bool:
        return self.final in (self.Final.PLAYED, self.Final.PUBLISHED)

    @property
    def published(self) -> bool:
        return self.final == self.Final.PUBLISHED

    @property
    def past_deadline(self) -> bool:
        return self.deadline is not None and timezone.now() > self.deadline


@contextmanager
def exclusive() -> Iterator[Contest]:
    """A transaction that runs alone, on either database. Changes to the contest are saved at its end."""
    with transaction.atomic():
        contest = Contest.objects.select_for_update().get()
        yield contest
        contest.revision += 1
        contest.save()


class Announcement(models.Model):
    text = models.TextField(max_length=5000)
    posted = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return self.text[:60]


class Duty(models.Model):
    """What one of the site's processes is doing, for the organiser."""

    name = models.CharField(max_length=40, primary_key=True)
    doing = models.TextField(blank=True)
    problem = models.TextField(blank=True)  # with its last task
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """Of a form that has been acted on."""

    form = models.CharField(max_length=64, primary_key=True)  # a hash of it
    location = models.TextField()
    made = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.location


class Attempt(models.Model):
    """One try at something that strangers may do only so often."""

    key = models.CharField(max_length=64, db_index=True)
    made = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
