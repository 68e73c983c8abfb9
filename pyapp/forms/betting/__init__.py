"""The betting between two ranges: its fields, read into a game that is ready to solve."""
