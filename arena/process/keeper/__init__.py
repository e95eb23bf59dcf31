"""The small process that stands between the arena and each bot or build.

It confines the command, watches its size, and kills all that the command started once the command ends or
the arena's socket closes. That holds even when the arena is killed, since the kernel closes the socket.
A keeper serves one command after another, and forks for each, so this package imports little.
"""
