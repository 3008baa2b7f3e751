"""Each file here is one source of explanations, and `ranking` finds it by itself.

It has `explain(inquiry)`, which returns an `Explanation` or None, and `AT_BEST`, the strongest
`Evidence` that it can give.
"""
