"""A kind of confinement, and the words that tell users what it is worth."""

from dataclasses import dataclass

from arena.process.sandbox import seccomp


@dataclass(frozen=True, slots=True)
class Sandbox:
    bubblewrap: str | None = None  # the program's path
    landlock: int = 0  # the ABI version
    supervised: bool = False  # under Landlock: whether the keeper can change modes and times for a command
    why_none: str = "the roster says so"

    @property
    def confined(self) -> bool:
        return bool(self.bubblewrap or self.landlock)

    @property
    def confines_network(self) -> bool:
        return bool(self.bubblewrap or (self.landlock and seccomp.available()))

    @property
    def confines_builds(self) -> bool:
        """A linker must be able to change modes, and Landlock alone cannot say of which files."""
        return bool(self.bubblewrap or self.supervised)

    @property
    def summary(self) -> str:
        """One line: what it is, and what it lacks."""
        if not self.confined:
            return f"off, as {self.why_none}: bots can read and write your files, and use the network"
        name = "bubblewrap" if self.bubblewrap else f"Landlock {self.landlock}"
        if not seccomp.available():
            lacks = "keyrings and file locks" if self.bubblewrap else "UDP, local sockets, IPC and keyrings"
            return f"{name} without seccomp on this processor: it does not confine {lacks}"
        lacks = "caps on memory are polled" if self.bubblewrap else "file names and sizes can be probed"
        if not self.confines_builds:
            lacks += ", and a build can change the modes of your files"
        return f"{name} with seccomp: files, network and processes are confined; {lacks}"
