"""Looks through a run for copies and for collusion. What it finds is a reason to look, and never a proof."""
