"""The dialogue engine and its state. No I/O: time, ids and handlers are passed in."""
