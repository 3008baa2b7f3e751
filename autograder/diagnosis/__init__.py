"""Evidence in, one explanation out. Nothing here changes whether a task passes.

`ranking.explain` is the way in. Each file in `sources/` may offer an `Explanation`, and the one
with the strongest evidence is told. To add a diagnosis, add a file there, a recogniser in `causes/`
(for an exception), or an edit in `source/edits/` (for a mistake that a small change cures).
"""
