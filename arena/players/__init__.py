"""The public libraries for bots in Python."""
