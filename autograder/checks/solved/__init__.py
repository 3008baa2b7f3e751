"""Rules for a task whose solution is its grader. `rules.py` is the way in."""
