"""Hand histories, as poker sites write them."""
