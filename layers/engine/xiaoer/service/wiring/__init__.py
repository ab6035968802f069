"""Builds each function's objects on first use, so that a function imports only what it runs."""
