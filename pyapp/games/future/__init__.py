"""Future hands: what stacks are worth when more hands, all-in or fold, come before ICM."""
