"""Running a student's code in another process, from which only plain data comes back.

`host` is trusted, and `inside` is not. Neither imports the other: they share only `wire`, which
carries their messages, and `processes`.
"""
