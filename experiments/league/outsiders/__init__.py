"""The bots of `bidders.py` were written from `protocol.md` and `view.py` alone, not from the engine."""
