"""One grader per exercise. Each reads as that exercise's rules."""
