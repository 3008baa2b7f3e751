"""Reading someone's code without running it: modules, saved notebooks, and what reaches what.

Nothing here knows the course. The wheel's build runs it, so only `magics` may load a library.
"""
