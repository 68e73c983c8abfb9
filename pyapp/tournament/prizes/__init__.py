"""Prize tables: ideal curves, the standard table, rounding, bubble saves and round tiers."""
