"""The generator of the shipped charts."""
