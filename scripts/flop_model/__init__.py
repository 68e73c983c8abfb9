"""Learns the flop model from our own flop solves, and measures it."""
