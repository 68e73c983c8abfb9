"""What the view has for Omaha in place of the grid. Hold'em never loads this."""
