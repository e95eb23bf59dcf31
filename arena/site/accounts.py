"""Who may act as a team or as the organiser: accounts, their links and their tokens."""

import hashlib
import secrets
from collections.abc import Sequence

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from arena.config.keys import MAX_BOTS
from arena.model.aliases import draw_pseudonym
from arena.reading.suggest import quoted
from arena.site.models import Contest, Match, Team, exclusive
from arena.site.names import clean_name, username_of
from arena.site.refusals import Refusal
from arena.site.submissions import forget_file

ORGANISER = "organiser"


def taken_names() -> set[str]:
    """As usernames."""
    teams = map(username_of, Team.objects.values_list("name", flat=True))
    return {ORGANISER, *teams, *User.objects.values_list("username", flat=True)}


def add_teams(contacts: Sequence[tuple[str, str]], password_hash: str | None = None) -> list[Team]:
    """From each name and its contact. Adds all of them, or none."""
    with exclusive():
        if Team.objects.count() + len(contacts) > MAX_BOTS:
            raise Refusal(f"a site has room for {MAX_BOTS:,} teams, house bots included.")
        taken, teams = taken_names(), []
        for typed, contact in contacts:
            name = clean_name(typed)
            if (username := username_of(name)) in taken:
                raise Refusal(f"the name {quoted(name)} is taken.")
            taken.add(username)
            user = User.objects.create(username=username, password=password_hash or make_password(None))
            teams.append(Team(name=name, user=user, contact=contact, invited_as=username))
        if settings.SITE.pseudonyms:
            give_pseudonyms(teams, taken)
        # Their numbers are public, and must not follow a class list.
        for team in sorted(teams, key=lambda team: team.name) if settings.SITE.pseudonyms else teams:
            team.save()
    return teams


def give_pseudonyms(teams: Sequence[Team], taken: set[str]) -> None:
    """The caller saves them. Each still signs in with its own name."""
    for team in teams:
        team.real_name, team.name = team.name, draw_pseudonym(taken)
        taken.add(team.name)


def invited_before() -> dict[str, str]:
    """Each team's name, by its username and by the one that it had before any rename."""
    teams = [(team.invited_as, team.own_name) for team in Team.objects.exclude(user=None)]
    return dict(teams) | {username_of(name): name for _, name in teams}


def delete_team(team: Team) -> None:
    with exclusive() as contest:
        versions = list(team.versions.all())
        if has_games(team, contest):
            raise Refusal("it has games, which count for its rivals too. Disqualify it instead.")
        Match.objects.filter(seats__team=team).delete()
        Team.objects.filter(pk=team.pk).update(active=None)
        team.versions.all().delete()
        Team.objects.filter(pk=team.pk).delete()
        team.account.delete()
    for version in versions:
        forget_file(version)


def has_games(team: Team, contest: Contest) -> bool:
    in_final = contest.final_begun and team.versions.filter(pk__in=contest.finalists).exists()
    return in_final or team.seats.filter(match__state=Match.State.FINISHED).exists()


def add_organiser(typed: str) -> User:
    with exclusive():
        if (username := username_of(clean_name(typed))) in taken_names():
            raise Refusal(f"the name {quoted(username)} is taken.", name=typed)
        return User.objects.create_superuser(username)


def username_for(typed: str) -> str:
    """At sign-in. An account's very name comes first, since an older site may have two that are now alike."""
    exact = User.objects.filter(Q(team__name=typed) | Q(username=typed)).order_by("pk").first()
    return exact.username if exact else username_of(typed)


def organiser() -> User:
    with exclusive():
        found = User.objects.filter(username=ORGANISER).first()
        return found or User.objects.create_superuser(ORGANISER)


def link_for(user: User) -> str:
    """The path at which its password is chosen. It lasts a week, or until a password is set or reset."""
    return reverse(
        "join", args=(urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user))
    )


def reset_access(user: User) -> None:
    """Ends its password, sessions, links and token."""
    with exclusive():
        user.set_unusable_password()
        user.save(update_fields=["password"])
        Team.objects.filter(user=user).update(token_hash="")


def renew_token(team: Team, nonce: str | None = None) -> str:
    """Only its hash is kept. Whoever holds the `nonce` can have it shown again."""
    token = _token_from(nonce or secrets.token_hex())
    team.token_hash = _hashed(token)
    team.save(update_fields=["token_hash"])
    return token


def token_again(team: Team, nonce: str) -> str | None:
    return token if _hashed(token := _token_from(nonce)) == team.token_hash else None


def _token_from(nonce: str) -> str:
    return f"arena_{salted_hmac('token', nonce, algorithm='sha256').hexdigest()[:48]}"


def team_with(token: str) -> Team | None:
    return Team.objects.filter(token_hash=_hashed(token), user__is_active=True).first()


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
