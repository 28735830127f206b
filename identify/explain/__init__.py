"""Answers in words, with the parts of the graph that the words speak of."""
