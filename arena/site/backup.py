"""Copies a running site, as it was at one moment."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from arena.errors import ArenaError
from arena.site.home import Home

DUMP = "database.dump"


def back_up(home: Home, target: Path) -> None:
    """The database goes first. Files are written before the rows that name them, so none can be missing."""
    home.require()
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise ArenaError(f"{target} exists. A backup needs a new folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=target.parent) as scratch:
        copy = Home(Path(scratch, "site"))
        copy.root.mkdir(mode=0o700)
        if address := home.options().database:
            _dump(address, copy.root / DUMP)
        else:
            copy_file(home.database, copy.database)
        copy_file(home.secret, copy.secret)
        passing = shutil.ignore_patterns("*.sqlite-*", "*.draft")
        for folder in (home.roster.parent, home.uploads):
            shutil.copytree(folder, copy.root / folder.name, symlinks=True)
        for folder in (*home.root.glob(home.final.name), *home.root.glob("withdrawn-final-*")):
            shutil.copytree(folder, copy.root / folder.name, ignore=passing, copy_function=copy_file)
        os.sync()
        copy.root.rename(target)


def copy_file(source: Path | str, target: Path | str) -> None:
    """A database is copied as it was at one moment."""
    if Path(source).suffix != ".sqlite":
        shutil.copy2(source, target)
        return
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            live.backup(copy)
    except sqlite3.Error as error:
        raise ArenaError(f"cannot copy {source}: {error}") from error


def _dump(address: str, target: Path) -> None:
    from psycopg.conninfo import conninfo_to_dict, make_conninfo

    if not shutil.which("pg_dump"):
        raise ArenaError("a backup of PostgreSQL needs pg_dump: apt install postgresql-client")
    given = conninfo_to_dict(address)
    # On the command line, every user of the machine could read it.
    password = {"PGPASSWORD": str(given.pop("password"))} if "password" in given else {}
    command = ["pg_dump", "--no-password", "--format=custom", f"--file={target}", make_conninfo("", **given)]
    done = subprocess.run(command, env=os.environ | password, capture_output=True, text=True)
    if done.returncode:
        raise ArenaError(done.stderr.strip())
