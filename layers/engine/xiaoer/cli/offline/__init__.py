"""The real engine and turn loop in memory, for `test` and `replay`. Nothing is delivered, and no model is asked."""
