"""Where work runs, and how it is stopped. docs/server.md describes it."""
