"""Bots whose author saw only `protocol.md` and `view.py`, and nothing of the engine."""
