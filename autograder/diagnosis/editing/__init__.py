"""Trying edits on the student's code: `editor.py` asks, and `edited_code.py` runs in the worker."""
