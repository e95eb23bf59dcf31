"""The crossword game: two players make words on a board."""
