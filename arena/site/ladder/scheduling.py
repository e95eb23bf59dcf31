"""Decides which match a free job plays next."""

from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from arena.config.roster import Roster, Tournament
from arena.run.schedule import make_tables
from arena.site.ladder import pairing
from arena.site.ladder.fit import DEVIATIONS
from arena.site.ladder.standings import estimate
from arena.site.limits import HOUR, Limit
from arena.site.models import Contest, Match, Seat, Team, Version, exclusive
from arena.site.refusals import Forbidden, Refusal
from arena.site.roster import site_roster
from arena.store.plan import Table
from arena.text import plural

SLOW = 2.0  # seconds a game. A slower bot is in one rated match at a time, so it holds at most one job.
BY_TURN = 0.25  # the share of matches that go to whoever has waited longest

Pick = tuple[Table, list[Version]]
_dice = SystemRandom()  # the workers are forks, and would all throw the same numbers from a `Random`


def fitted_tournaments(roster: Roster, bots: int) -> tuple[Tournament, ...]:
    """The roster's, at tables no larger than the field or the game allow."""
    most = min(bots, roster.game.players[-1])
    return tuple(replace(each, players=min(each.players or most, most)) for each in roster.tournaments)


def tables_for(bots: int) -> list[Table]:
    game = site_roster().game
    tables = (
        make_tables(game, fitted_tournaments(site_roster(), bots), bots) if bots >= game.players[0] else ()
    )
    return [table for table in tables if table.weight]


def claim(duty: str, *, debuts_only: bool, challenges_first: bool) -> Match | None:
    # Looking first keeps an idle job from writing.
    if not _choose(Contest.objects.get(), debuts_only, challenges_first):
        return None
    with exclusive() as contest:
        if not (chosen := _choose(contest, debuts_only, challenges_first)):
            return None
        match = chosen if isinstance(chosen, Match) else _create(*chosen)
        match.state, match.duty = Match.State.PLAYING, duty
        match.save()
        if match.challenger_id:
            Team.objects.filter(pk=match.challenger_id).update(last_challenge=timezone.now())
        else:
            Team.objects.filter(pk__in=match.seats.values("team")).update(last_match=timezone.now())
    return match


def challenge(team: Team, rival: Team) -> Match:
    with exclusive() as contest:
        count = settings.SITE.challenges_per_hour
        if contest.final_begun or not count:
            raise Forbidden("challenges are closed.")
        playing = {
            version.team_id: version for version in Version.objects.on_ladder().filter(team__in=(team, rival))
        }
        if team.pk not in playing:
            raise Refusal("your team has no bot on the ladder.")
        if len(playing) < 2:
            raise Refusal("choose another team that is on the ladder.")
        limit = Limit(count, HOUR, f"your team has made the limit of {plural(count, 'challenge')} in an hour")
        limit.enforce(team.challenges.all(), "made")
        return _create(_by_weight(tables_for(2)), [playing[team.pk], playing[rival.pk]], team)


def _choose(contest: Contest, debuts_only: bool, challenges_first: bool) -> Match | Pick | None:
    if contest.paused or contest.final_begun:
        return None
    if debuts_only and not Version.objects.on_ladder().filter(games=0).exists():
        return None
    field = list(Version.objects.on_ladder().exclude(not_before__gt=timezone.now()).defer("log"))
    in_play = Seat.objects.filter(match__state=Match.State.PLAYING, match__challenger=None)
    if debut := _debut(field, set(in_play.filter(version__games=0).values_list("team", flat=True))):
        return debut
    if debuts_only:
        return None
    queued = Match.objects.filter(state=Match.State.QUEUED)
    challengers = (
        Match.objects.filter(state=Match.State.PLAYING).exclude(challenger=None).values("challenger")
    )
    waiting = queued.exclude(challenger=None).exclude(challenger__in=challengers)
    challenged = waiting.order_by(F("challenger__last_challenge").asc(nulls_first=True), "pk").first()
    if challenged and challenges_first:
        return challenged
    interrupted = queued.filter(challenger=None).first()
    return interrupted or _rated(field, set(in_play.values_list("team", flat=True))) or challenged


def _debut(field: Sequence[Version], making_debut: set[int]) -> Pick | None:
    """A new version's first match, against quick bots if there are enough."""
    new = [version for version in field if not version.games and version.team_id not in making_debut]
    if not new or not (tables := tables_for(len(field))):
        return None
    focus = min(new, key=lambda version: (version.team.house, version.arrived))
    table = min(tables, key=lambda table: (table.players, _dice.random()))
    quick = [version for version in field if _quick(version) and version != focus]
    return table, _lineup(focus, quick if len(quick) >= table.players - 1 else field, table)


def _rated(field: Sequence[Version], busy: set[int]) -> Pick | None:
    free = [version for version in field if _quick(version) or version.team_id not in busy]
    if not (tables := [table for table in tables_for(len(field)) if table.players <= len(free)]):
        return None
    if _dice.random() < BY_TURN:
        focus = min(free, key=lambda version: version.team.last_match or version.arrived)
    else:
        chosen = pairing.least_sure(list(map(_contender, free)), _dice)
        focus = next(version for version in free if version.pk == chosen.version)
    table = _by_weight(tables)
    return table, _lineup(focus, free, table)


def _lineup(focus: Version, field: Sequence[Version], table: Table) -> list[Version]:
    rivals = pairing.rivals_for(_contender(focus), list(map(_contender, field)), table.players - 1, _dice)
    chosen = {rival.version for rival in rivals}
    return [focus, *(version for version in field if version.pk in chosen)]


def _create(table: Table, versions: Sequence[Version], challenger: Team | None = None) -> Match:
    deals = min(table.deals, pairing.deals_for([version.pace for version in versions], table.rotations))
    table = Table(
        table.game, table.tournament, table.settings, deals * table.rotations, table.duplicate, table.weight
    )
    match = Match.objects.create(
        challenger=challenger, table=table.to_json(), title=table.title, games=table.games
    )
    Seat.objects.bulk_create(Seat(match=match, team=version.team, version=version) for version in versions)
    return match


def _by_weight(tables: Sequence[Table]) -> Table:
    return _dice.choices(tables, [table.weight for table in tables])[0]


def _quick(version: Version) -> bool:
    return version.pace is not None and version.pace < SLOW


def _contender(version: Version) -> pairing.Contender:
    rating, margin = estimate(version.rating, version.margin)
    return pairing.Contender(version.pk, rating, margin / DEVIATIONS, version.pace, version.team.house)
