"""The views of a game between two ranges, which `postflop` and `akq` share."""
