// The Learn dialog: components/teaching/learn.py.
