"""Lists of stacks and prizes. Every layout takes one path:

text     to lines                                         entries.py
lines    to rows of cells, from one line, a cell on       inline.py, stacked.py, grids.py
         each line, or a delimited table
cells    to each row's place, name and amount             grammar.py, columns.py, tables.py
rows     to entries, titles, totals and faults            classify.py, doubts.py
entries  to numbers                                       values.py
"""
