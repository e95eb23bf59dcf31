"""A page that one command serves to its own user: the analysis board, or a person's seat at a game."""
