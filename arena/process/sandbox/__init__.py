"""What a bot may touch, and how each kind of confinement is told so."""
