"""Tournament maths: exact ICM, Monte Carlo, risk, deals and prize tables."""
