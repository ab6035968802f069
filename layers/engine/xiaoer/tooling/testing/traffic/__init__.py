"""Learning from recorded conversations: what the bot missed, and what a changed bot would do."""
