"""The site's database. It is all that the web server and the ladder's processes share."""

from arena.site.models.contest import Announcement, Attempt, Contest, Duty, exclusive
from arena.site.models.matches import Log, Match, Pair, RatingPoint, Seat, StoredGame
from arena.site.models.teams import Team, Version

__all__ = [
    "Announcement",
    "Attempt",
    "Contest",
    "Duty",
    "Log",
    "Match",
    "Pair",
    "RatingPoint",
    "Seat",
    "StoredGame",
    "Team",
    "Version",
    "exclusive",
]
