"""A marker's desk: one file that shows their share of the class, and saves what they decide.

Nothing of a student's is ever run or fetched there, and no seed is in it.
"""
