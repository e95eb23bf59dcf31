"""Reads files as people save them and values as people type them. Knows nothing of the game."""
