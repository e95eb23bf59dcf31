"""What the arena tells a keeper. It travels as a dictionary of these fields."""


class Orders:
    argv: list[str]
    folder: str
    environment: dict[str, str]
    scratch: str  # the private temporary folder, which the keeper makes and removes
    cores: list[int]  # empty to leave the affinity alone
    memory: int
    tasks: int  # processes and threads together
    file_size: int
    scratch_size: int  # 0 for no limit
    seccomp: bytes  # empty for no filter
    landlock: int  # the ABI version to use; 0 for none
    readable: list[str]  # for Landlock
    writable: list[str]
    network: bool
    bubblewrap: bool  # whether `argv` expects the pipes and the filter at the descriptors below


STDIN, STDOUT, FILTER = 3, 4, 5
# Stands for the command's own process id in a filter, which is made before the command has one.
OWN_PID = 0x7E57_0F1D
