def is_same_customer(authenticated_then: str | None, known_then: str | None, authenticated_now: str | None) -> bool:
    """A guest may sign in, but not as someone other than the customer that they had identified as."""
    if authenticated_then is not None:
        return authenticated_then == authenticated_now
    return authenticated_now is None or known_then in (None, authenticated_now)
