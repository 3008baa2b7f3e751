"""From verdicts and decisions to marks, by arithmetic alone."""
