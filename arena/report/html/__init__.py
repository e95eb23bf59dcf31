"""The HTML report: one file with its styles, scripts and data inside."""
