"""Events to lines, and bytes to replies. Nothing here knows of processes, time or trio."""
