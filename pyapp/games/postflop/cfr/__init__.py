"""Counterfactual regret minimisation: one street, the whole game, and the loop that stops it."""
