"""Tokens, features and the intent classifier."""
