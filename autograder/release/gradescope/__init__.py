"""A Gradescope autograder: the bundle, and what runs in its container."""
