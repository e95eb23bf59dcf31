"""Keeps strangers' code from running unconfined, unless the roster says `sandbox: off`."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.packaging.locate import bot_at
from arena.packaging.snapshot import Snapshot
from arena.packaging.spec import BotSpec
from arena.paths import PACKAGE, shipped
from arena.process.sandbox.choose import choose_sandbox

_MANIFEST = "bot.yml"
_NAMED_AT_MOST = 10


def admitted(roster: Roster, snapshots: Mapping[str, Snapshot]) -> Roster:
    """The roster to prepare from these snapshots."""
    if not refuse_unconfined(roster, [(bot, snapshots[bot.name].folder) for bot in roster.bots]):
        return roster
    # Unconfined bots otherwise run in their own folders, which can hold more than was compared.
    return replace(roster, bots=tuple(replace(bot, folder=None) for bot in roster.bots))


def refuse_unconfined(roster: Roster, bots: list[tuple[BotSpec, Path]]) -> bool:
    """Each bot comes with the folder of its files. True if they pass only as the arena's own."""
    sandbox = choose_sandbox(roster.sandbox)
    if sandbox.confines_network:
        bots = [
            (bot, folder)
            for bot, folder in bots
            if not sandbox.confines_builds and (bot.build or roster.build_network)
        ]
    if roster.sandbox == "off" or not bots:
        return False
    examples = [bot_at(path.parent) for path in shipped("example_bots").rglob(_MANIFEST)]
    strangers = [
        bot.name
        for bot, folder in bots
        if not (bot.builtin or any(_is_copy(bot, folder, example) for example in examples))
    ]
    if strangers:
        names = ", ".join(strangers[:_NAMED_AT_MOST]) + ", ..." * (len(strangers) > _NAMED_AT_MOST)
        raise ArenaError(
            f"will not run {names}: the sandbox is {sandbox.summary}. Use Linux with bubblewrap"
            " (apt install bubblewrap) or, only if you trust every bot, write `sandbox: off` in the roster."
        )
    return True


def refuse_open_cluster(roster: Roster, address: str | None) -> None:
    """Dask runs unconfined whatever it is sent, and only with TLS does it ask who is sending."""
    if address and roster.build_network and roster.sandbox != "off" and not address.startswith("tls://"):
        raise ArenaError(
            f"with `build_network: true`, a bot's build could reach the Dask scheduler at {address} and run"
            " code there unconfined. Use a tls:// scheduler, or turn `build_network` off."
        )


def _is_copy(bot: BotSpec, folder: Path, example: BotSpec) -> bool:
    if (bot.run, bot.build, bot.workdir) != (example.run, example.build, example.workdir):
        return False
    assert example.folder
    originals = {path.name: path for path in (*PACKAGE.glob("players/*.py"), *example.folder.iterdir())}
    return all(
        _same_file(path, originals.get(path.name)) for path in folder.iterdir() if path.name != _MANIFEST
    )


def _same_file(path: Path, original: Path | None) -> bool:
    if not (original and original.is_file() and path.is_file()) or path.is_symlink():
        return False
    return path.read_bytes() == original.read_bytes()
