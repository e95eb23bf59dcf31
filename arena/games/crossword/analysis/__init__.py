"""The board in the browser, for analysis and practice. Its page draws; every rule is applied here."""
