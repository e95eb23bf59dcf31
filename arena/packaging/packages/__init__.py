"""The packages that a bot asks for: what they are, how they are fetched, and what to say if they are not."""
