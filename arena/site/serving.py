"""`arena serve`: readies the site's folder, and keeps its processes running."""

import fcntl
import os
import shutil
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from django.conf import settings

from arena.config.roster import Roster
from arena.config.roster_file import FILE_NAME, Draft
from arena.errors import ArenaError
from arena.packaging.spec import BotSpec
from arena.paths import shipped
from arena.process.sandbox.choose import choose_sandbox
from arena.run.admission import refuse_open_cluster
from arena.run.capacity import default_jobs
from arena.run.local import split_cores
from arena.site.home import Home
from arena.site.roster import keep_copy, read_roster, refuse_misfit, site_draft
from arena.site.startup import opened
from arena.site.supervisor import supervise
from arena.site.web_server import PROCESSES, WebServer
from arena.terminal.messages import tell_user
from arena.text import printable

CHECKERS = 2  # a team holds at most one, so a slow build keeps nobody waiting
MATCHES_ON_CLUSTER = 8
LOCK_WAIT = 5  # for the processes of a site that was just killed to end


def serve(
    home: Home, roster_file: Path | None, host: str, port: int, jobs: int | None, cluster: str | None
) -> None:
    if cluster and not find_spec("distributed"):
        raise ArenaError("--cluster needs Dask: install the arena with the extra `cluster`.")
    draft = read_roster(roster_file or _usual_roster(home))
    refuse_open_cluster(draft.roster, cluster)
    for note in draft.roster.notes:
        tell_user(note)
    if draft.roster.seed is not None:
        tell_user("The roster's `seed` is not used: teams could guess a chosen one from its hash.")
    sandbox = _require_sandbox(draft.roster)
    refuse_misfit(draft.roster, home)
    home.create()
    with _claimed(home), _listening(host, port) as listener:
        keep_copy(draft, home)
        with opened(home):
            from arena.site.accounts import link_for, organiser
            from arena.site.ladder.house import take_up

            own_address = _address(host, listener)
            address = settings.SITE.url or own_address
            take_up(site_draft().roster, address)
            advice = "" if roster_file else " (--roster FILE replaces it)"
            tell_user(f"Roster: {draft.roster.path}{advice}\nSandbox: {sandbox}")
            lines = [
                f"Serving {home.root} at {own_address}/" + f", for {address}/" * (address != own_address)
            ]
            if not (user := organiser()).has_usable_password():
                lines.append(f"The organiser's sign-in link: {address}{link_for(user)}")
        web, workers = WebServer(listener, host), _workers(site_draft(), jobs, cluster)
        print(printable("\n".join(lines), keep_lines=True), flush=True)
        supervise({f"web server {n + 1}": web.run for n in range(PROCESSES)}, workers, listener)


def _usual_roster(home: Home) -> Path:
    places = (home.roster, home.root / FILE_NAME, Path(FILE_NAME))
    return next((path for path in places if path.is_file()), shipped(FILE_NAME))


def _require_sandbox(roster: Roster) -> str:
    sandbox = choose_sandbox("off" if roster.sandbox == "off" else "auto")
    if roster.sandbox != "off" and not (sandbox.confines_network and sandbox.confines_builds):
        raise ArenaError(
            f"the site runs strangers' code, but the sandbox is {sandbox.summary}. Install bubblewrap"
            " (apt install bubblewrap). Only if you trust every team, write `sandbox: off` in the roster."
        )
    return sandbox.summary


@contextmanager
def _claimed(home: Home) -> Iterator[None]:
    """Every process of the site inherits the lock, so it is free only when all of them have ended."""
    with (home.root / "serve.lock").open("a") as lock:
        deadline = time.monotonic() + LOCK_WAIT
        while True:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise ArenaError(f"another `arena serve` is running on {home.root}.") from None
                time.sleep(0.1)
        shutil.rmtree(home.scratch)
        home.scratch.mkdir(mode=0o700)
        yield


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise ArenaError(f"cannot listen on {host}:{port}: {reason}. Choose another with --bind.") from error


def _address(host: str, listener: socket.socket) -> str:
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{listener.getsockname()[1]}"


def _workers(draft: Draft, jobs: int | None, cluster: str | None) -> dict[str, Callable[[], None]]:
    from arena.site.ladder.checking import Checker
    from arena.site.ladder.final_run import FinalPlayer
    from arena.site.ladder.playing import Player
    from arena.site.ladder.rating import Rater
    from arena.site.ladder.shelves import Cleaner

    if cluster:
        players = [Player("cluster", cluster=cluster, at_once=jobs or MATCHES_ON_CLUSTER)]
    else:
        most = max(each.players or draft.roster.game.players[-1] for each in draft.roster.tournaments)
        count = jobs or default_jobs([BotSpec("team", limits=draft.limits)] * most, most)
        players = [Player(f"job {n}", cores=cores) for n, cores in enumerate(split_cores(count), 1)]
    workers = (
        *players,
        Player("first matches", cluster=cluster, debuts_only=True),
        *(Checker(f"checker {number + 1}") for number in range(CHECKERS)),
        Rater("ratings"),
        Cleaner("cache"),
        FinalPlayer(None if cluster else jobs, cluster),
    )
    return {worker.name: worker.run for worker in workers}
