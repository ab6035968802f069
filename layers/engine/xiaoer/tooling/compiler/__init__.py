"""Turns a bot folder into the plain data that the functions load."""
