"""Trains the intent classifier from a bot's examples."""
