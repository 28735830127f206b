// Presenting: components/present.py.
