"""Grading a whole class.

In: `entries` lists a download, `roster` finds its students, and `answers` their answers.
Through: `run` hands `jobs` to a `pool` or a `cluster`, and keeps what comes back in the `ledger`.
Out: each student's `record` becomes a report, a row of the `gradebook` and part of the `overview`.
"""
