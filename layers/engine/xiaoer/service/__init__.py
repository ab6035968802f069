"""What the functions do: run a turn, deliver, sweep."""
