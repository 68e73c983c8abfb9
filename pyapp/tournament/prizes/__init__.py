"""Prize tables: ideal curves, rounding, and the search for round tiers."""
