"""What `xiaoer check` finds in a bot that loads. An error cannot be right; a warning may be what was meant."""
