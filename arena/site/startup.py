"""Makes Django ready for one site. Modules that use its models can be imported only after this."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

import django
from django.core.management import call_command
from django.db import DatabaseError
from filelock import FileLock

from arena.errors import ArenaError
from arena.site.home import VARIABLE, Home


def set_up_django(home: Home) -> None:
    home.require()
    if home.options().database and not find_spec("psycopg"):
        raise ArenaError("PostgreSQL needs its driver: install the arena with the extra `postgres`.")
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
        yield
    except DatabaseError as error:
        raise ArenaError(f"cannot use the database of {home.root}: {str(error).strip()}") from error
