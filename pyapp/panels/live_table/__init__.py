"""Entering a live table by taps, from the fields' texts and the rules, with no solution."""

from pyapp.core.tool import Entry
from pyapp.panels.live_table.edits import edit
from pyapp.panels.live_table.sheet import sheet
from pyapp.words import say

LIVE_TABLE = Entry(say("Enter table"), sheet, edit)
