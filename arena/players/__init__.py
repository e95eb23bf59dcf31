"""The built-in bots, and the library that Python bots may use."""
