"""Saves the exact bytes of one bot's stdin, stdout and stderr, so that a game can be piped into it again."""

import re
from pathlib import Path

from arena.process.bot import Tap

MAX_OUTPUT = 16 << 20  # of each process's stdout, and of its stderr


class Transcript(Tap):
    """Writes SEAT-NAME.in, .out and .err. A restarted process gets its own: SEAT-NAME.2.in and so on."""

    def __init__(self, folder: Path, seat: int, name: str) -> None:
        self._folder = folder
        self._stem = f"{seat}-" + re.sub(r"[^\w-]", "_", name)[:50]
        self._processes = 0
        self._room: dict[str, int] = {}
        folder.mkdir(parents=True, exist_ok=True)
        for earlier in folder.iterdir():
            if re.fullmatch(rf"{self._stem}(\.\d)?\.(in|out|err)", earlier.name):
                earlier.unlink()

    def sent(self, data: bytes) -> bytes:
        if data.startswith(b"hello "):
            self._processes += 1
            self._room = {"out": MAX_OUTPUT, "err": MAX_OUTPUT}
        self._append("in", data)
        return data

    def received(self, data: bytes) -> None:
        self._append_capped("out", data)

    def logged(self, data: bytes) -> None:
        self._append_capped("err", data)

    def _append_capped(self, stream: str, data: bytes) -> None:
        if kept := data[: self._room[stream]]:
            self._room[stream] -= len(kept)
            self._append(stream, kept)

    def _append(self, stream: str, data: bytes) -> None:
        # Nothing waits in a buffer, so the files are whole however the game ends.
        process = f".{self._processes}" if self._processes > 1 else ""
        with (self._folder / f"{self._stem}{process}.{stream}").open("ab") as file:
            file.write(data)
