"""What a whole contest is played with, beside its tables' settings."""

import hashlib
from functools import cached_property
from typing import Any, ClassVar


class Equipment:
    """This one is nothing, as most games need. Its `text` is stored with the results, and given to bots."""

    kind: ClassVar[str] = "equipment"  # as messages call it
    file_name: ClassVar[str] = "nothing"
    name = ""

    @cached_property
    def text(self) -> bytes:
        return b""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.text).hexdigest()

    @property
    def label(self) -> dict[str, Any]:
        """What a plan holds of it. A change of anything but its name stops a resume."""
        return {"name": self.name, "digest": self.digest}

    @property
    def summary(self) -> str:
        """For a reader, after its name."""
        return ""
