"""One round of betting between two ranges: its tree, its solver, and the judge of a solution."""
