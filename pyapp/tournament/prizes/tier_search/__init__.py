"""The search for tiers of round amounts (`rounding=nice`) closest to an ideal curve.

A table is a list of tiers, each some places that win the same prize. Going down it, the prizes
fall and the tiers never get smaller; no prize is below the minimum cash, and all add up to the
pool. Its cost is its squared distance from the ideal curve.

    bound       the request, and what finishing a table must at least cost
    beam        one search, pruned by that bound
    refinement  which searches are run, and how widely

If no table of nice amounts is found, one tier is odd: it pays an amount between two nice ones.
"""
