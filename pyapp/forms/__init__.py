"""Groups of fields that tools share, each read into one typed value."""
