"""For a bot's author: a stored game played into a bot again, a review of a whole run, and tuning."""
