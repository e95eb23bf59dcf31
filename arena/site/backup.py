"""Copies a running site, as it was at one moment."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from arena.errors import ArenaError
from arena.site import postgres
from arena.site.home import Home


def back_up(home: Home, target: Path) -> None:
    """The database goes first. Files are written before the rows that name them, so none can be missing."""
    home.require()
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise ArenaError(f"{target} exists. A backup needs a new folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f"{target.name}.part-", dir=target.parent) as scratch:
        copy = Home(Path(scratch, "site"))
        copy.root.mkdir(mode=0o700)
        if address := home.options().database:
            postgres.dump(address, copy.dump)
        else:
            copy_file(home.database, copy.database)
        copy_file(home.secret, copy.secret)
        passing = shutil.ignore_patterns("*.sqlite-*", "*.draft")
        for folder in (home.roster.parent, home.uploads):
            shutil.copytree(folder, copy.root / folder.name, symlinks=True)
        for folder in (*home.root.glob(home.final.name), *home.root.glob("*-final-*")):
            shutil.copytree(folder, copy.root / folder.name, ignore=passing, copy_function=copy_file)
        if address:
            copy.create()
            copy.copy_roster(copy.roster)  # so that serving the copy cannot write to the original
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


def restore(home: Home, address: str) -> None:
    home.require()
    if not home.dump.exists():
        raise ArenaError(f"{home.root} is no backup of a site on PostgreSQL. It can be served as it is.")
    home.create()
    postgres.restore(address, home.dump)
    home.copy_roster(home.roster, address)
