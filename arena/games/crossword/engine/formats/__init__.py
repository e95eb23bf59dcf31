"""The files that the game's other programs write."""
