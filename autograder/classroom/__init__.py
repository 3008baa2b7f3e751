"""Grading a whole class.

In: `download` finds the students and `answers` their work. `assignment` adds a roster and what
people have decided.
Through: `run` hands jobs to a pool or a `cluster`, and keeps the verdicts in the `ledger`.
Out: `marking` turns verdicts and decisions into a `record` each, which `output` writes.
`history` compares them with the last run's.
"""
