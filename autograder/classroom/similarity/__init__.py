"""The search for copied work. It changes no mark."""
