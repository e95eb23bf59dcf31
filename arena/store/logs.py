"""Each bot's log: a capped file that keeps its start and its end, and is harmless to print."""

import hashlib
import re
from pathlib import Path

from arena.errors import MachineError
from arena.store.schema import LOGS

MAX_LOG = 1 << 20
_KEPT = MAX_LOG // 4  # at each end, when a log has to be cut
_CUT = b"\n--- the middle of this log was left out\n"
_UNSAFE = [*range(9), *range(11, 32), *range(127, 160), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
_SPELLED_OUT = {code: chr(code).encode("unicode_escape").decode() for code in _UNSAFE}


def log_path(folder: Path, name: str) -> Path:
    """Names that could not be a file's, or could be mistaken for another's, get a hash."""
    stem = re.sub(r"[^a-z0-9_-]", "_", name.lower())[:60]
    if stem != name:
        stem += "." + hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
    return folder / LOGS / f"{stem}.log"


class LogFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def append(self, name: str, output: bytes) -> None:
        path = log_path(self._folder, name)
        text = (
            output.replace(b"\r\n", b"\n").decode(errors="backslashreplace").translate(_SPELLED_OUT).encode()
        )
        try:
            path.parent.mkdir(exist_ok=True)
            with path.open("a+b") as file:
                if file.tell() + len(text) > MAX_LOG:
                    file.seek(0)
                    whole = file.read() + text
                    text = _whole_characters(whole[:_KEPT]) + _CUT + _whole_characters(whole[-_KEPT:])
                    file.truncate(0)
                file.write(text)
        except OSError as error:
            raise MachineError(f"cannot write to {path}: {error.strerror}") from error


def _whole_characters(text: bytes) -> bytes:
    return text.decode(errors="ignore").encode()
