"""The handler chain, which gathers context and answers open questions."""
