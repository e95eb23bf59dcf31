"""A folder's bot.yml: the bot's name and game, and how to build and run it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import PlainValidator

from arena.games import all_games
from arena.packaging.fields import BotFields
from arena.process.limits import LIMIT_KEYS
from arena.reading import values
from arena.reading.document import read_document
from arena.reading.problems import Problems

# The last is what Notepad makes of the first.
FILE_NAMES = ("bot.yml", "bot.yaml", "bot.yml.txt")


class Manifest(BotFields):
    advice: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("command", "cmd", "start"), "Did you mean `run`?"),
        **dict.fromkeys(("env", "environment", "parameters", "settings"), "Did you mean `params`?"),
        "compile": "Did you mean `build`?",
        **dict.fromkeys(
            (*LIMIT_KEYS, *(clock for game in all_games() for clock in game.clocks)),
            "Limits are the organiser's to set, in the roster.",
        ),
    }

    game: Annotated[str | None, PlainValidator(lambda name: values.text(name).lower())] = None


def find_manifest(folder: Path) -> Path | None:
    """Letter case is ignored, as it was on the author's machine if that ran Windows or macOS."""
    files = {file.name.lower(): file for file in sorted(folder.iterdir()) if file.is_file()}
    return next((files[name] for name in FILE_NAMES if name in files), None)


def read_manifest(path: Path) -> Manifest:
    problems = Problems(path)
    root = read_document(path, problems)
    manifest = Manifest() if root.value is None else Manifest.read(root, problems)
    if root.get("run") is None:
        problems.add(root.line, "`run` is missing. Say how to start the bot, as in `run: python3 bot.py`.")
    problems.raise_any()
    return manifest
