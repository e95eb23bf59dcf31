"""Lets a test that runs as root run the arena as nobody, even when Python lies in root's home."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from arena.paths import PACKAGE, shipped

NOBODY = 65534


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


def _reachable(folder, spare, *unwanted):
    if all(path.stat().st_mode & 0o005 == 0o005 for path in (folder, *folder.parents)):
        return folder
    ignore = shutil.ignore_patterns(*unwanted)
    return Path(shutil.copytree(folder, spare, symlinks=True, ignore=ignore, copy_function=_link_or_copy))


def install_for_nobody(folder):
    """Returns an interpreter that anyone may run, and the environment in which it finds the arena."""
    prefix = _reachable(Path(sys.base_prefix), folder / "python", "site-packages", "test", "share", "*.a")
    libraries = _reachable(
        Path(sysconfig.get_path("purelib")), folder / "site-packages", "playwright", "mypy"
    )
    shutil.copytree(PACKAGE, folder / "source/arena")
    shutil.copytree(shipped("wordlists"), folder / "source/wordlists")
    environment = {"PYTHONPATH": f"{folder / 'source'}:{libraries}", "LD_LIBRARY_PATH": str(prefix / "lib")}
    return prefix / "bin" / f"python{sysconfig.get_python_version()}", environment
