"""What runs outside the web server: checks, matches, ratings and the final."""
