"""
The fourth step of reading. Each reader proposes what the clauses may be, and changes nothing.

A reader is a function from a `Situation` to readings. Those that use only grammar come first in `planner.py`, and if
they explain a message for certain the others are not run, since nothing that they propose could beat it.
"""
