"""Plots made from what the student's own code returns. One file per exercise."""
