"""A learned evaluation, as a shipped game uses it. `lab/learning` makes one.

A position is read as a row of small *codes*, one for each *slot*: a cell of a board, a number's
range, or how many there are of a card. A *pattern* is a few slots, with a table that has a weight
for every combination of their codes. The evaluation adds up one weight from each table. That is an
n-tuple network (Bledsoe and Browning, 1959; for games, Lucas, 2008).
"""
