"""How sessions are counted, and how the counts become a report. No I/O."""
