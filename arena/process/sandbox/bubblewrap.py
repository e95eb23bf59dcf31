"""A policy as arguments of bubblewrap, which gives the command its own mounts, processes and network."""

from pathlib import Path

from arena.process.keeper.orders import FILTER, SET_UP, STDIN, STDOUT
from arena.process.sandbox.policy import SYSTEM, Policy

SCRATCH = "/tmp"
_TAKE_PIPES = (
    f'echo >&{SET_UP}; exec "$@" <&{STDIN} >&{STDOUT} {STDIN}<&- {STDOUT}>&- {FILTER}<&- {SET_UP}>&-'
)


def opening(bwrap: str, scratch: str) -> list[str]:
    """The start of the command line, which differs from one process to the next."""
    mounts = ["--proc", "/proc", "--dev", "/dev", "--bind", scratch, SCRATCH, "--bind", scratch, "/dev/shm"]
    return [bwrap, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", *mounts]


def confinement(policy: Policy, folder: Path, *, filtered: bool) -> list[str]:
    """What goes between the `opening` and the command's own arguments."""
    arguments = []
    if policy.network:
        arguments.append("--share-net")
    if filtered:
        arguments += ["--seccomp", str(FILTER)]
    sealed = ["/dev", "/"]
    shown = policy.outermost()
    # The way down to what is shown under /tmp would otherwise be writable folders of the scratch.
    ways_down = {Path(*path.parts[:3]) for path in shown if Path(SCRATCH) in path.parent.parents}
    hidden = policy.hidden | ways_down
    for path in sorted([*shown, *hidden]):
        if path in SYSTEM and path.is_symlink():
            arguments += ["--symlink", str(path.readlink()), str(path)]
        elif path not in hidden:
            arguments += ["--ro-bind-try", str(path), str(path)]
        elif path.is_dir():
            arguments += ["--tmpfs", str(path)]
            sealed.append(str(path))
        elif path.exists():
            arguments += ["--ro-bind", "/dev/null", str(path)]
    if policy.writable:
        arguments += ["--bind", str(policy.writable), str(policy.writable)]
    for mount in sealed:
        arguments += ["--remount-ro", mount]
    return [*arguments, "--chdir", str(folder), "/bin/sh", "-c", _TAKE_PIPES, "sh"]
