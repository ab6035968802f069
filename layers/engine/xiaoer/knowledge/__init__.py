"""The index of the shop's files, and retrieval from it."""
