"""Matches, and what the ratings keep of them."""

from django.db import models
from django.utils import timezone

from arena.site.models.contest import new_seed
from arena.site.models.teams import Team, Version


class Match(models.Model):
    """A few deals at one table. Its plan never changes, and its games are stored all at once."""

    class State(models.TextChoices):
        QUEUED = "queued"
        PLAYING = "playing"
        FINISHED = "finished"
        DROPPED = "dropped"

    challenger = models.ForeignKey(Team, models.PROTECT, null=True, related_name="challenges")
    seed = models.CharField(max_length=100, default=new_seed)  # never shown
    table = models.JSONField()
    title = models.CharField(max_length=300)
    games = models.PositiveIntegerField()
    state = models.CharField(max_length=20, choices=State, default=State.QUEUED, db_index=True)
    duty = models.CharField(max_length=40, blank=True)  # the process that plays it
    failures = models.PositiveIntegerField(default=0)  # of the machine, in playing it
    made = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"match {self.pk}"

    @property
    def rated(self) -> bool:
        return self.challenger_id is None


class Seat(models.Model):
    """One bot's part in a match, whose deals it plays from every seat of the table."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    team = models.ForeignKey(Team, models.PROTECT, related_name="seats", db_index=False)
    version = models.ForeignKey(Version, models.PROTECT, related_name="seats")
    bot = models.PositiveIntegerField(default=0)  # its number in the stored games
    wins = models.FloatField(default=0)  # a shared win is split
    total = models.FloatField(default=0)  # the mean over the games
    faults = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=("team", "match"), name="one_seat_a_team"),)

    def __str__(self) -> str:
        return f"{self.version} in {self.match}"


class StoredGame(models.Model):
    """The fields of a `PackedGame`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="stored", db_index=False)
    position = models.PositiveIntegerField()
    summary = models.BinaryField()
    moves = models.BinaryField()
    incidents = models.BinaryField(null=True)

    class Meta:
        ordering = ("position",)
        constraints = (models.UniqueConstraint(fields=("match", "position"), name="one_game_a_position"),)

    def __str__(self) -> str:
        return f"game {self.position} of {self.match}"


class Log(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="log")
    team = models.ForeignKey(Team, models.PROTECT, related_name="+")
    compressed = models.BinaryField()

    def __str__(self) -> str:
        return f"the log of {self.seat}"


class Pair(models.Model):
    """All the rated games of two versions, summed. `first` has the lower id."""

    first = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    second = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    met = models.FloatField(default=0)  # games, of which one at a large table counts for less
    ahead = models.FloatField(default=0)  # those in which the first finished above, a tie as half

    class Meta:
        constraints = (models.UniqueConstraint(fields=("first", "second"), name="one_row_a_pair"),)

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"


class Course(models.Model):
    """How a game without luck went, by a hash of its seats and its start."""

    key = models.CharField(max_length=32, primary_key=True)
    course = models.BigIntegerField(null=True)  # None under the hash of a line-up that has varied

    def __str__(self) -> str:
        return self.key


class RatingPoint(models.Model):
    version = models.ForeignKey(Version, models.PROTECT, related_name="history")
    at = models.DateTimeField(default=timezone.now)
    games = models.BigIntegerField()
    rating = models.FloatField()
    margin = models.FloatField()

    def __str__(self) -> str:
        return f"{self.version} after {self.games} games"
