"""A bot arena for word games.

The only public Python modules are the libraries for bots, in `arena.players`. All others are internal.
"""

__version__ = "1.1.0"
