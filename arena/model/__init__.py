"""The values that pass between the arena and a game. Nothing here does I/O."""
