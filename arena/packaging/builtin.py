"""How a built-in bot is started: as a confined process on the public protocol, like any other."""

import json
import os
import site
import sys
from importlib import import_module
from pathlib import Path

from arena.game import Game
from arena.model.equipment import Equipment
from arena.packaging.spec import BotSpec
from arena.paths import PACKAGE, cache_root

FOLDER = PACKAGE / "packaging"


def argv(spec: BotSpec, game: Game) -> tuple[str, ...]:
    module = game.builtins[str(spec.builtin)].module
    return sys.executable, "-P", "-S", str(FOLDER / "launch.py"), module, json.dumps(dict(spec.settings))


def environment() -> dict[str, str]:
    one_thread = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
    return {"ARENA_CACHE": str(cache_root()), "PYTHONPATH": os.pathsep.join(libraries()), **one_thread}


def prepare(spec: BotSpec, game: Game, equipment: Equipment) -> set[Path]:
    """Build what the bot needs, and return all that it must be able to read."""
    module = import_module(game.builtins[str(spec.builtin)].module)
    tables = module.prepare(equipment, **spec.settings) if hasattr(module, "prepare") else []
    return {PACKAGE, *map(Path, libraries()), *map(Path, tables)}


def libraries() -> list[str]:
    """Where packages are installed. Other entries of the path may be the user's own folders."""
    known = {*site.getsitepackages(), site.getusersitepackages()}
    return [entry for entry in sys.path if entry in known or entry.endswith("-packages")]
