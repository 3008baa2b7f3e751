"""`autograder audit`: the graders, tested like code. It needs a checkout."""
