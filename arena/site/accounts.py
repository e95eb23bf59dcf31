"""Who may act as a team or as the organiser: accounts, their links and their tokens."""

import hashlib
import secrets
from collections.abc import Sequence

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from arena.config.keys import MAX_BOTS
from arena.reading.suggest import quoted
from arena.site.models import Team, exclusive
from arena.site.names import clean_name, username_of
from arena.site.refusals import Refusal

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
            teams.append(Team.objects.create(name=name, user=user, contact=contact))
    return teams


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


def renew_token(team: Team) -> str:
    """Only its hash is kept, so this is the one chance to see it."""
    token = f"arena_{secrets.token_hex(24)}"
    team.token_hash = _hashed(token)
    team.save(update_fields=["token_hash"])
    return token


def team_with(token: str) -> Team | None:
    return Team.objects.filter(token_hash=_hashed(token), user__is_active=True).first()


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
