"""Flow definitions, their interpreter, slots and the bot's own phrases."""
