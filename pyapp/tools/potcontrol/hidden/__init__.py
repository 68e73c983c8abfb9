"""Pot control between two ranges: face up, deal by deal, beside the game with the cards hidden."""
