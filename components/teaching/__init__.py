"""The parts of the page for a class: the course, exercises, practice and sets."""
