"""The rules. Nothing here knows of processes, time or trio."""
