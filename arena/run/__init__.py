"""From a roster to finished games: the plan, the schedule, the seats and the runners."""
