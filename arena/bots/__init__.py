"""One bot as a process: what it is, how it is built and confined, its pipes, clock and log."""
