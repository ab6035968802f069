"""The real engine and turn loop in memory, for `test`, `replay` and `eval`. Nothing is delivered."""
