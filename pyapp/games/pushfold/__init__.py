"""All-in or fold before the flop: the table, the worth of each ending, and the equilibrium."""
