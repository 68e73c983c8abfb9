"""Lists of stacks and prizes. Every layout becomes rows of cells, and each row is classified once.

text     to rows of cells                        layout.py, or inline.py for a text of one line
cells    to a row's place, name and amount       tables.py, or grammar.py and habits.py for one cell
rows     to entries, titles, totals and faults   classify.py
entries  to numbers                              values.py
"""
