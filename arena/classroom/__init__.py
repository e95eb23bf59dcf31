"""For the organiser of a class: a season's grades, a pack for each team, and the search for copies."""
