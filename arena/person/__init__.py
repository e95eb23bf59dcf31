"""A person in one seat of `arena play`, at the terminal or in the browser, and the saving of that game."""
