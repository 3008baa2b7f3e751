"""Grading a whole class, in the order that work flows.

`intake` finds the students, their work and what people have decided, with `platforms` to say what
each learning platform's names and exports mean. `run` turns the work into verdicts. `marks` turns
verdicts and decisions into marks, `similarity` looks for copies, `desk` makes the page on which a
marker reads and decides, and `output` writes all the rest.
"""
