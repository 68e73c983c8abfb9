"""Lists of stacks and prizes, typed or pasted from a table."""
