"""The crossword engine's speed beside other engines', and its strength."""
