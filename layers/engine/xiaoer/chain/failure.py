class ChainFailed(Exception):
    """A required stage did not run, so nothing may be answered."""
