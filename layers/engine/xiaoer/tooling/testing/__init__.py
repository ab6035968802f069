"""Conversation tests: their format, how they are played, and what is reported."""
