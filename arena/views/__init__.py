"""What people read: terminal tables, replays and the HTML report."""
