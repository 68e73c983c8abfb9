"""A made hand against a draw, cards face up, with a round of betting before each card to come.

The game is from chapter 7 of The Mathematics of Poker, by Bill Chen and Jerrod Ankenman.
"""
