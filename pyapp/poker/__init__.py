"""The rules of no-limit poker: actions, the table, who acts, the pots, and one played hand."""
