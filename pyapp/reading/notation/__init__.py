"""Poker notation: cards, ranges, bet sizes and locks."""
