"""Which files a command may read and write. Of the paths above a file, the nearest one decides."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SYSTEM = tuple(
    map(
        Path,
        (
            *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/nix/store", "/gnu/store"),
            *("/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage"),
        ),
    )
)
PYTHON_HOOK = Path(__file__).resolve().with_name("python_hook")


@dataclass(frozen=True, slots=True)
class Policy:
    readable: frozenset[Path]
    hidden: frozenset[Path]  # only those that lie within something readable
    writable: Path | None = None  # a build's folder; every command also gets a temporary folder
    network: bool = False

    @classmethod
    def of(
        cls,
        readable: Iterable[Path],
        private: Iterable[Path],
        writable: Path | None = None,
        network: bool = False,
    ) -> "Policy":
        """The system's files and `readable`, without what is `private`."""
        name_servers = [Path("/etc/resolv.conf").resolve()] if network else []
        granted = frozenset(
            path for path in (*SYSTEM, PYTHON_HOOK, *readable, *name_servers) if os.path.exists(path)
        )
        secret = {*private, *_system_secrets()} - granted
        hidden = (path for path in secret if _decider(path, granted, secret) in granted)
        return cls(granted, frozenset(filter(os.path.exists, hidden)), writable, network)

    def outermost(self) -> list[Path]:
        """The readable paths that no other makes readable already."""
        return sorted(
            p for p in self.readable if _decider(p, self.readable, self.hidden) not in self.readable
        )

    def grants(self) -> list[Path]:
        """The same policy with nothing to hide: a folder above a hidden path gives way to its entries."""
        above_hidden = {parent for path in self.hidden for parent in path.parents}

        def split(path: Path) -> Iterator[Path]:
            if path not in above_hidden:
                yield path
                return
            with suppress(OSError):
                for entry in path.iterdir():
                    if entry not in self.hidden and not entry.is_symlink():
                        yield from split(entry)

        return [granted for path in self.outermost() for granted in split(path)]


def _decider(path: Path, *groups: frozenset[Path] | set[Path]) -> Path | None:
    return next((parent for parent in path.parents if any(parent in group for group in groups)), None)


@cache
def _system_secrets() -> list[Path]:
    """What /etc keeps from other users. A bot that root started would otherwise read it as its owner."""
    secrets = []
    folders = ["/etc"]
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_symlink():
                    continue
                if not entry.stat().st_mode & stat.S_IROTH:
                    secrets.append(Path(entry.path))
                elif entry.is_dir():
                    folders.append(entry.path)
    return secrets
