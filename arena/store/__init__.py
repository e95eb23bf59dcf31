"""The folder of results: its database, its formats and the bots' logs."""
