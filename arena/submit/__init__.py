"""Checks what an author hands in, and enters it in a roster."""
