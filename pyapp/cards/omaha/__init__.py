"""Omaha, with four or five cards: hand strength, ranges, kinds of hand, and samples of a range."""
