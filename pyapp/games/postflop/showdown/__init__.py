"""What each hand wins at an ending, on every runout: exactly, or with hands in groups."""
