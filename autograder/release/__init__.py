"""Releasing the course: through nbgrader, as a student bundle, and to Gradescope."""
