"""Turns a season into marks. A person's weeks are those of the bots that they were in at the time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from arena.classroom.season import Season, SeasonRow, Week, season_score, week_results
from arena.errors import ArenaError
from arena.model.people import Directory, Person, name_keys
from arena.reading.suggest import quoted


@dataclass(frozen=True, slots=True)
class Excuse:
    who: str
    week: str
    reason: str


@dataclass(frozen=True, slots=True)
class Penalty:
    who: str
    marks: float
    reason: str


@dataclass(frozen=True, slots=True)
class Marking:
    scale: tuple[float, float] | None = None  # the marks of the lowest season and of the highest
    late_penalty: float = 0
    excuses: Sequence[Excuse] = ()
    penalties: Sequence[Penalty] = ()


@dataclass(slots=True, eq=False)
class Contestant:
    """A person, or a bot."""

    person: Person | None
    bots: dict[int, str]  # by the week's place
    excused: dict[int, str] = field(default_factory=dict)
    penalties: list[tuple[float, str]] = field(default_factory=list)
    score: float | None = None
    mark: float | None = None

    @property
    def bot_names(self) -> list[str]:
        return list(dict.fromkeys(bot for _, bot in sorted(self.bots.items())))

    def notes(self, weeks: Sequence[Week]) -> list[str]:
        excuses = (f"excused {weeks[place].label}: {why}" for place, why in sorted(self.excused.items()))
        return [*excuses, *(f"-{marks:g}: {why}" for marks, why in self.penalties)]


@dataclass(frozen=True, slots=True)
class Grades:
    season: Season  # with the excuses
    marking: Marking
    bots: Mapping[str, Contestant]
    people: Sequence[Contestant]


def grade(season: Season, marking: Marking) -> Grades:
    weeks = season.weeks
    bots = {
        row.bot: Contestant(
            None, {place: row.bot for place, week in enumerate(weeks) if row.bot in week.scores}
        )
        for row in season.rows
    }
    people = _people(weeks)
    members = {bot: [each for each in people if bot in each.bots.values()] for bot in bots}
    # The scale is set before any excuse, so that one student's moves nobody else's mark.
    usual = [_score(each, season) for each in (*people, *(bots[bot] for bot in bots if not members[bot]))]
    usual_scores = [score for score in usual if score is not None]

    for excuse in marking.excuses:
        place = _week_named(excuse.week, weeks)
        for each in _named(excuse.who, bots, people, members, place):
            each.excused[place] = excuse.reason
    for penalty in marking.penalties:
        for each in _named(penalty.who, bots, people, members, None):
            each.penalties.append((penalty.marks, penalty.reason))
    for each in (*people, *bots.values()):
        late = (place for place, bot in each.bots.items() if bot in weeks[place].late)
        for place in late if marking.late_penalty else ():
            if place not in each.excused:
                each.penalties.append((marking.late_penalty, f"late in {weeks[place].label}"))
        each.score = _score(each, season)
        if marking.scale and each.score is not None:
            each.mark = _mark(each.score, usual_scores, marking.scale, sum(m for m, _ in each.penalties))
    rows = [
        SeasonRow(None, bot, each.score, week_results(each.bots, each.excused, season))
        for bot, each in bots.items()
    ]
    people.sort(key=lambda each: (each.score is None, -(each.score or 0)))
    return Grades(season.with_rows(rows), marking, bots, people)


def _score(contestant: Contestant, season: Season) -> float | None:
    return season_score(week_results(contestant.bots, contestant.excused, season), season.weeks)


def _mark(score: float, scores: Sequence[float], scale: tuple[float, float], penalty: float) -> float:
    (low, high), lowest, highest = scale, min(scores, default=score), max(scores, default=score)
    share = min(1, max(0, (score - lowest) / (highest - lowest))) if highest > lowest else 1
    mark = low + share * (high - low)
    return round(max(0, mark - penalty), 2)


def _people(weeks: Sequence[Week]) -> list[Contestant]:
    found: list[Contestant] = []
    known: Directory[Contestant] = Directory()

    def place_in(place: int, bot: str, person: Person, *, by_name: bool) -> bool:
        free = [each for _, each in known.find(person) if place not in each.bots]
        sure = [each for _, each in known.certain(person) if each in free]
        fitting = set(sure or [each for each in free if bot in each.bots.values()] or free * by_name)
        if len(fitting) != 1 and not by_name:
            return False
        if len(fitting) != 1:
            found.append(Contestant(person, {}))
        each = fitting.pop() if len(fitting) == 1 else found[-1]
        assert each.person
        each.person, each.bots[place] = each.person.seen_as(person), bot
        known.add(each.person, each)
        return True

    for place, week in enumerate(weeks):
        entered = [(bot, person) for bot, people in week.people.items() for person in people]
        for bot, person in [each for each in entered if not place_in(place, *each, by_name=False)]:
            place_in(place, bot, person, by_name=True)
    # A bot that played before its people were written down was theirs all the same.
    for each in found:
        for place, week in enumerate(weeks):
            if unnamed := [bot for bot in each.bot_names if bot in week.scores and bot not in week.people]:
                each.bots.setdefault(place, unnamed[0])
    return found


def _week_named(typed: str, weeks: Sequence[Week]) -> int:
    for place, week in enumerate(weeks):
        if week.label == typed or week.folder.resolve() == Path(typed).resolve():
            return place
    raise ArenaError(f"there is no week {quoted(typed)}. They are {', '.join(week.label for week in weeks)}.")


def _named(
    who: str,
    bots: Mapping[str, Contestant],
    people: Sequence[Contestant],
    members: Mapping[str, Sequence[Contestant]],
    place: int | None,
) -> list[Contestant]:
    """A bot with its people, or a person with the bots that are theirs alone."""
    if who in bots:
        latest = max(bots[who].bots) if place not in bots[who].bots else place
        return [bots[who], *(each for each in members[who] if each.bots.get(latest or 0) == who)]
    persons = [(each, each.person) for each in people if each.person]
    found = [each for each, person in persons if who.casefold() in {person.id, *person.lasting_ids}]
    found = found or [each for each, person in persons if name_keys(who) & name_keys(person.name)]
    if not found:
        raise ArenaError(f"no bot or person in these weeks has the name or id {quoted(who)}")
    if found[1:]:
        listed = " or ".join(person.shown for each, person in persons if each in found)
        raise ArenaError(f"{quoted(who)} could be {listed}. Give the id.")
    return [*found, *(bots[bot] for bot in found[0].bot_names if members.get(bot) == found)]
