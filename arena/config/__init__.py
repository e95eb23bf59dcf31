"""The roster: its keys, reading it, and changing it."""
