"""Showing results to people. Nothing here decides a verdict."""
