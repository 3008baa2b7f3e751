"""The grader's side: it starts, limits and talks to a worker. No student's code runs here."""
