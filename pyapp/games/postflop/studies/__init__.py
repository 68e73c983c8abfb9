"""Questions put to a solved game: a bet, the next card, a mistake, and a polar range."""
