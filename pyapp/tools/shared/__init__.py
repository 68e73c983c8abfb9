"""Fields and blocks that several tools have in common."""
