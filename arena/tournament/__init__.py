"""From a roster to finished games: schedule, referee and runners."""
