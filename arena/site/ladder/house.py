"""Brings the database into line with the roster, at each start."""

from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.reading.suggest import quoted
from arena.run.planning import make_entrants
from arena.run.preparation import take_snapshots
from arena.site.accounts import give_pseudonyms, taken_names
from arena.site.models import Duty, Match, Team, Version, exclusive
from arena.site.names import username_of
from arena.site.submissions import settle_extensions
from arena.terminal.messages import tell_user


def take_up(roster: Roster, address: str) -> None:
    entrants = make_entrants(roster, take_snapshots(roster))
    with exclusive() as contest:
        contest.address = address
        deadline = roster.site.deadline
        # As numbers, since a time that summer time repeats equals no time in another zone.
        if (deadline and deadline.timestamp()) != (
            contest.roster_deadline and contest.roster_deadline.timestamp()
        ):
            contest.deadline = contest.roster_deadline = deadline

        if not contest.final_begun:
            settle_extensions(contest)

        if roster.site.pseudonyms and (named := list(Team.objects.exclude(user=None).filter(real_name=""))):
            if contest.final_begun:
                raise ArenaError("the final knows the teams by their names. Withdraw it before `pseudonyms`.")
            give_pseudonyms(named, taken_names() | {bot.name for bot in entrants})
            Team.objects.bulk_update(named, ["name", "real_name"])
            tell_user(
                "warning: the teams were there before their pseudonyms, and their pages keep their numbers."
            )

        Team.objects.filter(user=None).exclude(name__in=[bot.name for bot in entrants]).update(active=None)
        for bot in entrants:
            if Team.objects.filter(user__username=username_of(bot.name)).exists() or (
                Team.objects.filter(name=bot.name).exclude(user=None).exists()
            ):
                raise ArenaError(
                    f"a team is called {quoted(bot.name)}. Give the roster's bot another `name`."
                )
            team, _ = Team.objects.get_or_create(name=bot.name)
            if not team.active or team.active.digest != bot.digest:
                number = team.versions.count() + 1
                team.active = team.versions.create(
                    number=number, digest=bot.digest, state=Version.State.PASSED
                )
            team.ranked = bot.ranked
            team.save()

        # What the last start left unfinished.
        Version.objects.unchecked().update(state=Version.State.QUEUED)
        Version.objects.exclude(not_before=None).update(not_before=None)
        Version.objects.filter(left_out=False).exclude(final_problem="").update(final_problem="")
        Match.objects.filter(state=Match.State.PLAYING).update(state=Match.State.QUEUED)
        Duty.objects.all().delete()
