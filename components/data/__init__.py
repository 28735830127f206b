"""The Data tab, and the work on a table."""
