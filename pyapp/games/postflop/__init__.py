"""Two ranges from the flop, the turn or the river on: the tree, its solver and its judge."""
