"""The starter bots in example_bots/, and how one becomes a new bot's folder."""

import json
import os
import re
from pathlib import Path

from arena.errors import ArenaError
from arena.paths import shipped

# For each language, the file that holds the strategy comes first.
STARTERS = {
    "python": ("bot.py", "player.py"),
    "javascript": ("bot.js",),
    "java": ("Bot.java",),
    "c": ("bot.c",),
    "cpp": ("bot.cpp",),
    "rust": ("bot.rs",),
    "go": ("bot.go",),
    "ruby": ("bot.rb",),
    "perl": ("bot.pl",),
    "bash": ("bot.sh",),
}
OTHER_NAMES = {
    **dict.fromkeys(("py", "python3"), "python"),
    **dict.fromkeys(("js", "node"), "javascript"),
    "c++": "cpp",
    "golang": "go",
    "sh": "bash",
}


def copy_starter(language: str, folder: Path, name: str) -> None:
    """The folder may exist, as a new git repository does, but no file is ever overwritten."""
    starter = shipped("example_bots") / language
    files = {file: (starter / file).read_bytes() for file in STARTERS[language]}
    commands = (starter / "bot.yml").read_text().removeprefix(f"name: {language}\n")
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
