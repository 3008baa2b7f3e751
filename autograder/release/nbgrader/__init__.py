"""A course in nbgrader, marked by the code of `autograder grade`."""
