"""Small programs that run beside the student's code, in the worker, and report plain data."""
