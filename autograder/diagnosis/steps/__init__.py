"""Running a failing call once more, and watching.

`replay` is the grader's side. The other files run in the worker, beside the student's code.
"""
