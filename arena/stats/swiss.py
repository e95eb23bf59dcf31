"""The scores of a Swiss, with its tie-breaks."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from arena.stats.matches import Match


@dataclass(slots=True)
class SwissRecord:
    match_points: float = 0.0
    buchholz: float = 0.0  # the match points of its rivals
    game_lead: float = 0.0  # games won less games lost
    point_lead: int = 0
    byes: int = 0
    rivals: list[int] = field(default_factory=list)

    @property
    def merit(self) -> tuple[float, ...]:
        return self.match_points, self.buchholz, self.game_lead, self.point_lead


def swiss_records(
    seeds: Sequence[int], stages: Sequence[Sequence[Match]], excluded: Collection[int] = ()
) -> dict[int, SwissRecord]:
    """From the matches that are over. One against an excluded bot counts as a bye."""
    records = {bot: SwissRecord() for bot in seeds if bot not in excluded}
    for matches in stages:
        counted = [match for match in matches if all(bot in records for bot in match.bots)]
        if any(match.over for match in matches):
            for bot in records.keys() - {bot for match in counted for bot in match.bots}:
                records[bot].byes += 1
                records[bot].match_points += 1
        for match in (match for match in counted if match.over):
            for side, bot in enumerate(match.bots):
                record = records[bot]
                record.rivals.append(match.bots[1 - side])
                record.match_points += 0.5 if match.winner is None else match.winner == bot
                record.game_lead += match.wins[side] - match.wins[1 - side]
                record.point_lead += -match.lead if side else match.lead
    for record in records.values():
        # A bye has no rival, so it counts as one that is level with the bot.
        met = sum(records[rival].match_points for rival in record.rivals)
        record.buchholz = met + record.byes * record.match_points
    return records
