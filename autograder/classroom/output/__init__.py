"""The files and pages that a marked class becomes."""
