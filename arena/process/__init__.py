"""A bot as a process: its sandbox, keeper, pipes, clock and log."""
