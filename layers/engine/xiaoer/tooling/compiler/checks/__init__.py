"""Mistakes that span a bot's files. Each module here has `findings(source)`."""
