"""Takes in the bulk download of a course system, in which each hand-in belongs to its people."""
