"""From what an author hands in to an entry in the roster. `desk` ties the steps together."""
