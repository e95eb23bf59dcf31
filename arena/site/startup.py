"""Makes Django ready for one site. Modules that use its models can be imported only after this."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.management import call_command
from django.db import DatabaseError
from filelock import FileLock

from arena.errors import ArenaError
from arena.site import postgres
from arena.site.home import VARIABLE, Home


def set_up_django(home: Home) -> None:
    home.require()
    home.require_restored(database := home.options().database)
    if database:
        postgres.require_driver()
    os.environ |= {VARIABLE: str(home.root), "DJANGO_SETTINGS_MODULE": "arena.site.settings"}
    django.setup()


@contextmanager
def opened(home: Home) -> Iterator[None]:
    """With its database made, or brought up to date."""
    set_up_django(home)
    from arena.site.models import Contest

    if not home.options().database:
        home.database.touch(mode=0o600)
    try:
        with FileLock(home.root / "migrations.lock"):
            call_command("migrate", verbosity=0, skip_checks=True)
            Contest.objects.get_or_create()
            if address := home.options().database:
                _claim(home, address)
        yield
    except DatabaseError as error:
        raise ArenaError(f"cannot use the database of {home.root}: {str(error).strip()}") from error


def _claim(home: Home, address: str) -> None:
    """A folder that has moved keeps its database. A copy does not get it while the original is there."""
    from arena.site.models import exclusive

    identity = postgres.identity(address)
    with exclusive() as contest:
        other = Home(Path(contest.owner.get("folder", home.root)))
        if (
            contest.owner.get("database") == identity
            and other.secret.exists()
            and not other.root.samefile(home.root)
        ):
            raise ArenaError(
                f"that database belongs to the site in {other.root}. A copy needs one of its own."
            )
        contest.owner = {"folder": str(home.root), "database": identity}
