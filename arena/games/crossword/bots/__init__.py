"""The built-in bots of the crossword game."""
