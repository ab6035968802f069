"""The table, queues, secret and workflow."""
