"""The screen: one module for each part, with its HTML and its answers to the browser."""
