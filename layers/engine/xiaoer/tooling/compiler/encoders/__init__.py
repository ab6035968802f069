"""Fetches a sentence encoder and converts it to the small form that a compiled bot carries."""
