"""How one of a game's starters becomes a new bot's folder."""

import json
import os
import re
from pathlib import Path

from arena.errors import ArenaError
from arena.game import Game
from arena.games import all_games
from arena.model.bots import Starters
from arena.paths import PACKAGE, shipped

LIBRARIES = PACKAGE / "players"
OTHER_NAMES = {
    **dict.fromkeys(("py", "python3"), "python"),
    **dict.fromkeys(("js", "node"), "javascript"),
    "c++": "cpp",
    "golang": "go",
    "sh": "bash",
}


def python_libraries() -> set[str]:
    """The files in arena/players that a bot may import without having a copy."""
    return {Game.starters.library, *(game.starters.library for game in all_games())}


def starter_names() -> set[str]:
    return {name for game in all_games() for name in game.starters.files}


def starter_files(starters: Starters, language: str) -> dict[str, Path]:
    """By name, without the bot.yml. The library is kept once, in the arena, and not in the starter."""
    starter = shipped(starters.folder) / language
    return {
        name: (LIBRARIES if name == starters.library else starter) / name for name in starters.files[language]
    }


def copy_starter(game: Game, language: str, folder: Path, name: str) -> None:
    """The folder may exist, as a new git repository does, but no file is ever overwritten."""
    starters = game.starters
    if language not in starters.files:
        raise ArenaError(f"this game has no starter in {language}. Choose from: {', '.join(starters.files)}.")
    files = {name: path.read_bytes() for name, path in starter_files(starters, language).items()}
    commands = (
        (shipped(starters.folder) / language / "bot.yml").read_text().removeprefix(f"name: {language}\n")
    )
    commands += "" if "game: " in commands else f"game: {_as_yaml(game.name)}\n"
    files["bot.yml"] = f"name: {_as_yaml(name)}\n{commands}".encode()

    if folder.exists() and not folder.is_dir():
        raise ArenaError(f"{folder} is a file. Choose another name for the bot's folder.")
    if taken := [file for file in files if os.path.lexists(folder / file)]:
        raise ArenaError(
            f"{folder} already has {', '.join(taken)}. Nothing was changed: choose another folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for file, content in files.items():
        (folder / file).write_bytes(content)


def _as_yaml(name: str) -> str:
    return (
        name
        if re.fullmatch(r"[A-Za-z][\w-]*", name) and name.lower() != "null"
        else json.dumps(name, ensure_ascii=False)
    )
