"""A bot arena for Seven Letter Word.

The only public Python module is `arena.players.player`, the library for bots. All others are internal.
"""

__version__ = "1.0.0"
