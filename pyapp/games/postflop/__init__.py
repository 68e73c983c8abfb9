"""Two ranges from the flop, the turn or the river on: the tree, CFR and the best response."""
