// The guided course: components/teaching/course.py.
