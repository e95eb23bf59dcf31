"""What the arena tells a keeper: a `LENGTH` with the command's three pipes, then these fields, marshalled.

A length of 0 ends the command.
"""

from struct import Struct

LENGTH = Struct("q")


class Orders:
    argv: list[str]
    folder: str
    environment: dict[str, str]
    scratch: str  # the private temporary folder, which the keeper makes and removes
    own_folders: list[str]  # that one, and a build's
    cores: list[int]  # empty to leave the affinity alone
    memory: int
    tasks: int  # processes and threads together
    users_tasks: int  # the same, of all that the user has
    file_size: int
    scratch_capped: bool
    seccomp: bytes  # empty for no filter
    supervised: bool  # whether the filter hands changes of modes and times to the keeper
    landlock: int  # the ABI version to use; 0 for none
    readable: list[str]  # for Landlock
    writable: list[str]
    network: bool
    bubblewrap: bool  # whether `argv` expects the descriptors below

    @property
    def limits(self) -> tuple[int, ...]:
        return self.memory, self.users_tasks, self.file_size


STDIN, STDOUT, FILTER = 3, 4, 5
SET_UP = 6  # takes a newline once the sandbox stands, and is closed before the command's own code runs
# Stands for the command's own process id in a filter, which is made before the command has one.
OWN_PID = 0x7E57_0F1D
SCRATCH_PREFIX = "arena-bot-"
