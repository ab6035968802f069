"""The rules of the desk: who its staff are, when they work, and what is owed to a customer."""
