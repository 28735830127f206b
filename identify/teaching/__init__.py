"""Lessons, exercises and their marking."""
