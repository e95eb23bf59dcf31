"""What a site on PostgreSQL needs beside Django's driver."""

import os
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from arena.errors import ArenaError


def require_driver() -> None:
    if not find_spec("psycopg"):
        raise ArenaError("PostgreSQL needs its driver: install the arena with the extra `postgres`.")


def refuse_if_builds_reach(address: str) -> None:
    """A build with a network can open any port that this machine can, but no socket file."""
    if _ask(address, "SELECT current_setting('listen_addresses') <> ''"):
        raise ArenaError(
            "with `build_network: true`, a team's build could reach the site's PostgreSQL. Turn that off, or"
            " set `listen_addresses = ''` in postgresql.conf and connect by its socket: postgresql:///NAME"
        )


def identity(address: str) -> str:
    """The same however the database is addressed, and another for one that was restored from it."""
    query = (
        "SELECT system_identifier || '-' || oid FROM pg_control_system(), pg_database"
        " WHERE datname = current_database()"
    )
    return str(_ask(address, query))


def dump(address: str, target: Path) -> None:
    _run("pg_dump", address, "--format=custom", f"--file={target}")


def restore(address: str, source: Path) -> None:
    if _ask(address, "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()"):
        raise ArenaError("that database has tables already. A backup is restored into an empty one.")
    _run("pg_restore", address, "--single-transaction", "--no-owner", "--no-privileges", str(source))


def _ask(address: str, query: str) -> Any:
    require_driver()
    import psycopg

    try:
        with psycopg.connect(address) as connection:
            return connection.execute(query).fetchall()[0][0]
    except psycopg.Error as error:
        raise ArenaError(f"cannot use the site's PostgreSQL: {str(error).strip()}") from error


def _run(tool: str, address: str, *arguments: str) -> None:
    require_driver()
    from psycopg.conninfo import conninfo_to_dict, make_conninfo

    if not shutil.which(tool):
        raise ArenaError(f"this needs {tool}: apt install postgresql-client")
    given = conninfo_to_dict(address)
    # On the command line, every user of the machine could read it.
    password = {"PGPASSWORD": str(given.pop("password"))} if "password" in given else {}
    command = [tool, "--no-password", f"--dbname={make_conninfo('', **given)}", *arguments]
    done = subprocess.run(command, env=os.environ | password, capture_output=True, text=True)
    if done.returncode:
        raise ArenaError(done.stderr.strip())
