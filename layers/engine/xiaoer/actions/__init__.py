"""Calls to the shop: HTTP and Python actions, their outcomes, and ownership."""
