"""A bot arena for word games, and for any game of your own.

The only public Python modules are `arena.api` and the libraries in `arena.players`. All others are internal.
"""

__version__ = "1.2.0"
