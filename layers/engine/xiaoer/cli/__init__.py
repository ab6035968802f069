"""Commands, the bot compiler and the local stack. Never imported in Lambda."""
