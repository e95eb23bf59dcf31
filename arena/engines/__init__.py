"""What the games' engines share: compiled code, and tables that are built once."""
