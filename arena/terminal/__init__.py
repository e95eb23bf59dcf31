"""Tables, progress and questions at a terminal."""
