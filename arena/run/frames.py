"""Messages between the arena and its own workers: pickles, each after its length."""

import pickle
from typing import Any

_HEADER = 8


def frame(message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(_HEADER) + body


class FrameReader:
    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> list[Any]:
        buffer = self._buffer
        buffer += data
        messages = []
        while len(buffer) >= (end := _HEADER + int.from_bytes(buffer[:_HEADER])):
            messages.append(pickle.loads(buffer[_HEADER:end]))
            del buffer[:end]
        return messages
