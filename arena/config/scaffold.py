"""A new contest's folder: the shipped roster, and the example bots that it names."""

import json
import os
import re
from pathlib import Path

from arena.errors import ArenaError
from arena.game import Game
from arena.games import game_file
from arena.packaging.starters import copy_starter
from arena.paths import shipped


def create_contest(folder: Path, game: Game) -> list[Path]:
    """Writes nothing if anything is in the way. Returns the roster and the bots' folders."""
    starters, (file_name, source) = game.starters, game_file(game) or ("", b"")
    template = shipped(starters.roster).read_text("utf-8")
    if game.digest:
        template = template.replace("GAME", json.dumps(file_name or game.name, ensure_ascii=False), 1)
        template = template.replace("players: 2", f"players: {game.players[0]}")
        template = template.replace("random", f"random\n    copies: {game.players[0] - 1}", 1)
    # The rules go with the contest, unless they are in its folder already.
    copy = folder / file_name
    rules = [copy] if file_name and not (copy.is_file() and copy.read_bytes() == source) else []
    # The template's paths are relative to its own folder.
    place = Path(starters.folder).relative_to(Path(starters.roster).parent)
    prefix = "".join(f"{re.escape(part)}/" for part in place.parts)
    example_line = re.compile(rf"(?m)^([^#\n]*\bpath: ){prefix}(\w+)( +(?=#))?")
    examples = [folder / "bots" / language for _, language, _ in example_line.findall(template)]
    roster = folder / "arena.yml"

    for path in (folder, folder / "bots"):
        if os.path.lexists(path) and not path.is_dir():
            raise ArenaError(f"{path} exists and is not a folder. Choose another place.")
    if taken := [str(path) for path in (roster, *rules, *examples) if os.path.lexists(path)]:
        raise ArenaError(f"will not overwrite {', '.join(taken)}. Choose another folder.")

    folder.mkdir(parents=True, exist_ok=True)
    for path in rules:
        path.write_bytes(source)
    for example in examples:
        copy_starter(game, example.name, example, example.name)
    with roster.open("x", encoding="utf-8") as file_to_write:
        file_to_write.write(example_line.sub(_moved, template))
    return [roster, *rules, *examples]


def _moved(example: re.Match[str]) -> str:
    """Keeps a comment after the path in its column."""
    line = f"{example[1]}bots/{example[2]}"
    return line.ljust(len(example[0])) if example[3] else line
