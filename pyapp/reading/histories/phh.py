"""PHH is read like any other history."""

from pyapp.reading.histories.history import read_history

read_phh = read_history
