"""The site's database. It is all that the web server and the ladder's processes share."""

from arena.site.models.contest import Announcement, Attempt, Contest, Duty, Receipt, exclusive
from arena.site.models.matches import Course, Log, Match, Pair, RatingPoint, Seat, StoredGame
from arena.site.models.teams import Choice, Team, Version

__all__ = [
    "Announcement",
    "Attempt",
    "Choice",
    "Contest",
    "Course",
    "Duty",
    "Log",
    "Match",
    "Pair",
    "RatingPoint",
    "Receipt",
    "Seat",
    "StoredGame",
    "Team",
    "Version",
    "exclusive",
]
