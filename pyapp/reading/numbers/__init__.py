"""Written numbers: their marks, signs and suffixes, and the values that they stand for."""
