// The open exercise: components/teaching/exercises.py.
