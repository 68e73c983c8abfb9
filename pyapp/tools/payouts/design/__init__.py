"""From the event's money and terms to the ideal prizes, and on to those that can be paid."""
