"""Keeps one game of `arena play` in a file, turn by turn, so that the same command can go on with it.

A .json file holds the seed and the moves. Any other form is written at the end, and until then has such a
file beside it.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from arena.config.roster import Roster
from arena.errors import ArenaError
from arena.model.record import Moment, Record
from arena.reading.files import MB, read_limited
from arena.store.plan import Table

_FORMAT = 1
_LARGEST = 16 * MB


@dataclass
class SavedGame:
    roster: Roster
    record: Record
    seed: int
    path: Path | None = None
    turns: list[list[str]] = field(default_factory=list)  # the answers that counted, since the opening

    def resume(self, path: Path, *, seed_is_given: bool) -> None:
        """Take the seed and the moves of the file, if there is one."""
        progress = _progress_file(self._checked(path))
        if progress.exists():
            try:
                stored = json.loads(read_limited(progress, _LARGEST))
                seed, turns = int(stored["seed"]), [list(map(str, turn)) for turn in stored["turns"]]
                differing = [key for key, value in self._setup().items() if stored[key] != value]
            except (ValueError, LookupError, TypeError):
                raise ArenaError(
                    f"{progress} exists, and is not a saved game. Choose another file."
                ) from None
            if differing := differing + ["seed"] * (seed_is_given and seed != self.seed):
                raise ArenaError(f"{progress} holds a game with other {differing[0]}. Choose another file.")
            self.seed, self.turns = seed, turns
        elif path.exists():
            raise ArenaError(f"{path} exists. Choose another file.")
        self.path = path
        self._write_progress()

    def begin_saving(self, path: Path) -> str:
        if path != self.path and (path.exists() or _progress_file(path).exists()):
            raise ArenaError(f"{path} exists. Choose another file.")
        earlier, self.path = self.path, self._checked(path)
        try:
            self._write_progress()
        except OSError:
            self.path = earlier
            raise
        return f"Saved, and from now on after each turn. To go on later, add --save {path} to the command."

    def note(self, moment: Moment, seats: tuple[int, ...]) -> None:
        self.turns.append([self.record.reply(seat, moment) for seat in seats])
        self._write_progress()

    def finish(self, *, over: bool) -> str | None:
        """What to tell the user."""
        if self.path is None:
            return None
        game, record, form = self.roster.game, self.record, self.path.suffix[1:].lower()
        if form in game.replay_formats and self.turns:
            _write(self.path, game.replay_formats[form](record, self.roster.equipment))
        elif form == "html" and over:
            from arena.report.html.page import render_replays

            table = Table(game, record.tournament, record.settings, games=1)
            _write(
                self.path, render_replays(game, table, [record], self.roster.equipment, f"Seed {self.seed}")
            )
        if not over:
            return f"To go on with this game, give the same command with --save {self.path}"
        if form != "json":
            _progress_file(self.path).unlink()
        return f"Saved the game in {self.path}"

    def _checked(self, path: Path) -> Path:
        forms = [".json", ".html", *(f".{form}" for form in self.roster.game.replay_formats)]
        if path.suffix.lower() not in forms:
            raise ArenaError(f"cannot save a game as {path.name}: end the name in {' or '.join(forms)}")
        return path

    def _setup(self) -> dict[str, Any]:
        game, label = self.roster.game, self.roster.equipment.label
        rules = [game.name, game.digest, {key: value for key, value in label.items() if key != "name"}]
        return {
            "format": _FORMAT,
            "rules": rules,
            "settings": self.record.settings,
            "players": self.record.seats,
        }

    def _write_progress(self) -> None:
        if self.path:
            _write(
                _progress_file(self.path),
                json.dumps(self._setup() | {"seed": self.seed, "turns": self.turns}),
            )


def _progress_file(path: Path) -> Path:
    return path if path.suffix.lower() == ".json" else path.with_name(f"{path.name}.json")


def _write(path: Path, text: str) -> None:
    draft = path.with_name(f"{path.name}.part")
    draft.write_text(text, "utf-8")
    draft.replace(path)
