"""What a bot writes besides its replies, held in bounded memory until it is stored."""

from dataclasses import dataclass

EXCERPT_BYTES = 1024
MAX_EXCERPTS_A_GAME = 10


class CappedBytes:
    """Keeps the first and the last `half` bytes of what is added."""

    def __init__(self, half: int) -> None:
        self._half = half
        self._kept = bytearray()
        self._dropped = 0

    def add(self, data: bytes) -> None:
        self._kept += data
        if (excess := len(self._kept) - 2 * self._half) > 0:
            del self._kept[self._half : self._half + excess]
            self._dropped += excess

    def take(self) -> bytes:
        if self._dropped:
            self._kept[self._half : self._half] = f"\n--- {self._dropped:,} bytes left out\n".encode()
        taken = bytes(self._kept)
        self._kept.clear()
        self._dropped = 0
        return taken


@dataclass(slots=True)
class Around:
    """The output around one fault."""

    fault: int  # its place in the game's faults
    before: bytes
    after: bytes = b""


class Log:
    def __init__(self) -> None:
        self.recent = b""  # the end of this game's output, and of the start-up before it
        self.keeps_notes = True
        self._text = CappedBytes(64 << 10)
        self._heading = b""
        self._at_line_start = True
        self._excerpts: list[Around] = []

    def begin_game(self, title: str) -> None:
        """The heading is written only if something follows it."""
        self._heading = f"--- {title}\n".encode()
        self.recent = b""

    def add(self, data: bytes) -> None:
        if not data:
            return
        self._write(data)
        self.recent = (self.recent + data[-EXCERPT_BYTES:])[-EXCERPT_BYTES:]
        for excerpt in self._excerpts:
            excerpt.after += data[: EXCERPT_BYTES - len(excerpt.after)]

    def note(self, remark: str) -> None:
        """A line of the arena's own."""
        if self.keeps_notes:
            self._write(f"--- {remark}\n".encode(), own_line=True)

    def mark_fault(self, fault: int) -> None:
        if len(self._excerpts) < MAX_EXCERPTS_A_GAME:
            self._excerpts.append(Around(fault, self.recent))

    def take_excerpts(self) -> list[Around]:
        excerpts, self._excerpts = self._excerpts, []
        return [excerpt for excerpt in excerpts if excerpt.before or excerpt.after]

    def take(self) -> bytes:
        return self._text.take()

    def _write(self, data: bytes, *, own_line: bool = False) -> None:
        if (own_line or self._heading) and not self._at_line_start:
            self._text.add(b"\n")
        self._text.add(self._heading + data)
        self._heading = b""
        self._at_line_start = data.endswith(b"\n")
