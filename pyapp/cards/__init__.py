"""Cards, hand strength, ranges and preflop equities."""
