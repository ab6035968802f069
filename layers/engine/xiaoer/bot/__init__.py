"""A compiled bot, as the functions load it."""
