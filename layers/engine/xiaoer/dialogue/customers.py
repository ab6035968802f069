def is_same_customer(
    authenticated_then: str | None, known_then: str | None, authenticated_now: str | None, identified_now: str | None
) -> bool:
    """A guest may sign in or identify, but not as someone other than the customer that they had identified as."""
    if authenticated_then is not None:
        return authenticated_then == authenticated_now
    known_now = authenticated_now or identified_now
    return known_now is None or known_then in (None, known_now)
